"""Writes small exports, and imports them without dbt."""

import json
import zipfile
from datetime import UTC, datetime

import duckdb

from ebb.inputs.importers import store
from ebb.inputs.importers.kinds import read_export

PEOPLE = [
    {"id": "UANN", "team_id": "T1", "name": "ann", "profile": {"real_name": "Ann Lee"}},
    {"id": "UBOB", "team_id": "T1", "name": "bob", "profile": {"real_name": ""}},
    {"id": "UGONE", "team_id": "T1", "name": "gone", "deleted": True},
    {"id": "UBOT", "team_id": "T1", "name": "deploy", "is_bot": True},
]


def write(folder, files):
    """Each file is bytes, text, or anything else as JSON."""
    for name, content in files.items():
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def zipped(folder, path, inside=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(folder.rglob("*")):
            archive.write(file, inside + file.relative_to(folder).as_posix())
    return path


def stamp(time):
    return f"{datetime.fromisoformat(time).replace(tzinfo=UTC).timestamp():.6f}"


def message(user, time, **more):
    return {"type": "message", "user": user, "ts": stamp(time), "text": "a secret", **more}


def slack_export(folder, channels, people=PEOPLE):
    """`channels` maps a channel's name, or its "id name", to its messages."""
    files = {"users.json": people, "channels.json": []}
    for channel, messages in channels.items():
        name = channel.split()[-1]
        files["channels.json"].append({"id": channel.split()[0], "name": name})
        for each in messages:
            day = datetime.fromtimestamp(float(each["ts"]), UTC).date()
            files.setdefault(f"{name}/{day}.json", []).append(each)
    return write(folder, files)


def add(out, kind, *sources, **options):
    return store.add_events(out, out / "ebb.duckdb", kind, read_export(kind, sources), **options)


def stored(out, columns="user_id, event_type, target_type"):
    """In order of time, and then of the columns."""
    with duckdb.connect() as db:
        db.execute("set TimeZone = 'UTC'")
        db.read_parquet(store.literal(store.events_file(out))).to_view("events")
        return db.sql(f"select {columns} from events order by occurred_at, {columns}").fetchall()
