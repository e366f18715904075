"""What all importers share: adding to a folder, refusing what is damaged, and the command."""

import gzip
import hashlib
import json
import random
import subprocess
import sys
import tracemalloc
import zipfile
from datetime import date, datetime, timedelta

import duckdb
import pytest
from filelock import FileLock

from ebb.command import importing
from ebb.inputs.importers import files, store
from ebb.inputs.importers.events import Event, Refused
from ebb.inputs.importers.kinds import read_export
from harness import PROJECT, Results, ebb
from inputs.importers.exports import add, message, slack_export, stored, write, zipped
from inputs.importers.test_chat import channel_file, said, user
from inputs.importers.test_forums import dump, issue, post, row
from inputs.importers.test_mail_and_git import mail
from staging.reading import Reading

# For each kind, an export and the file in it that holds the events.
SAMPLES = {
    "slack": {"users.json": [{"id": "U1", "team_id": "T1"}], "a/2024-01-01.json": [message("U1", "2024-01-01")]},
    "discord": {"a.json": channel_file([said(1, user(1))])},
    "discourse": {"a.json": post(1)},
    "github": {"a.json": [issue(1, "ann")]},
    "stackexchange": dict(reversed(dump("2018-01-01", Posts=[row(1, 'PostTypeId="1" OwnerUserId="7"')]).items())),
    "mbox": {"a.mbox": mail(1, body="")},
}


def history(days, people=6, seed=0):
    rng = random.Random(seed)
    times = sorted(datetime(2024, 1, 1) + timedelta(seconds=rng.randrange(days * 86_400)) for _ in range(2 * days))
    return [message(f"UPERSON{rng.randrange(people)}X", str(time)) for time in times]


@pytest.mark.parametrize("seed", range(3))
def test_overlapping_exports_in_any_order_add_up_to_the_whole(tmp_path, seed):
    rng, messages = random.Random(seed), history(30, seed=seed)
    cuts = [0, *sorted(rng.sample(range(1, len(messages)), 3)), len(messages)]
    pieces = [messages[max(0, cuts[n] - rng.randrange(20)) : cuts[n + 1]] for n in rng.sample(range(4), 4)]
    added = 0
    for n, piece in enumerate(pieces):
        tally = add(tmp_path / "pieces", "slack", slack_export(tmp_path / str(n), {"general": piece}))
        assert tally.added + tally.repeated == tally.read == len(piece)
        added += tally.added
    assert added == len(messages)
    assert stored(tmp_path / "pieces", "user_id, epoch(occurred_at)") == [(m["user"], float(m["ts"])) for m in messages]


def test_the_same_export_again_leaves_the_file_alone_in_a_folder_of_any_name(export, tmp_path):
    out = tmp_path / "user_id=it's [1]*"
    add(out, "slack", slack_export(export, {"general": history(5)}))
    before = store.events_file(out).stat().st_mtime_ns
    assert add(out, "slack", export).added == 0
    assert store.events_file(out).stat().st_mtime_ns == before
    assert sorted(path.name for path in (out / "imported").iterdir()) == ["events.parquet", "networks.parquet"]


def test_a_renamed_channel_stays_one_network_and_a_renamed_member_takes_the_new_name(tmp_path, out):
    first = slack_export(tmp_path / "1", {"C1 help": [message("UANN", "2024-01-01")]})
    channels = {"C1 support": [message("UANN", "2024-02-01")], "C2 help": [message("UANN", "2024-02-02")]}
    second = slack_export(tmp_path / "2", channels, people=[{"id": "UANN", "team_id": "T1", "name": "Ann Ray"}])
    add(out, "slack", first, by="channel")
    add(out, "slack", second)
    assert stored(out, "network_id, user_name") == [(name, "Ann Ray") for name in ("help", "help", "help (Slack)")]
    with pytest.raises(Refused, match="was imported --by channel"):
        add(out, "slack", second, by="community")


def test_a_source_that_ends_before_another_is_unobserved_from_then_on(tmp_path, out):
    add(out, "slack", slack_export(tmp_path / "chat", {"general": [message("UANN", "2024-05-06")]}))
    add(out, "mbox", write(tmp_path / "list", {"dev.mbox": mail(9)}))
    networks = duckdb.read_parquet(str(store.networks_file(out))).fetchall()
    assert networks == [("Mailing lists", date(2024, 1, 9)), ("Slack", None)]


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_cut_off_file_is_named_and_the_last_import_stays(export, out, kind):
    assert add(out, kind, write(export, SAMPLES[kind])).added == 1
    before = store.events_file(out).read_bytes()
    file = export / list(SAMPLES[kind])[-1]
    whole = file.read_bytes()
    for cut in (whole[:-8], gzip.compress(whole)[:-12]):
        file.write_bytes(cut)
        with pytest.raises(Refused, match=f"{file.name} is cut off or damaged") as refusal:
            add(out, kind, export)
        assert "secret" not in str(refusal.value)
    assert store.events_file(out).read_bytes() == before


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_wrong_importer_names_the_right_one(export, tmp_path, kind):
    archive = zipped(write(export, SAMPLES[kind]), tmp_path / "export.zip")
    for other in {*SAMPLES, "git"} - {kind}:
        with pytest.raises(Refused, match=f"Use `ebb import {kind}`"):
            list(read_export(other, [archive]))


def test_archives_that_cannot_be_read_in_place_are_refused(export, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ANY_EXPANSION_BELOW", 100_000)
    whole = zipped(write(export, SAMPLES["slack"]), tmp_path / "whole.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "spaces.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.json", b" " * 2_000_000)
    write(tmp_path, {"cut.zip": whole[:-30], "dump.7z": "7z", "spaces.json.gz": gzip.compress(b" " * 9_000_000)})
    for name, words in {
        "cut.zip": "cut off",
        "dump.7z": "Unpack it",
        "spaces.zip": "500 times",
        "spaces.json.gz": "500 times",
    }.items():
        with pytest.raises(Refused, match=f"{name}.*{words}"):
            list(read_export("github", [tmp_path / name]))


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("discord", lambda text, n: json.dumps(channel_file([said(1, user(1), content=text)] * n))),
        ("github", lambda text, n: json.dumps([issue(1, "ann", body=text)] * n)),
        ("discourse", lambda text, n: json.dumps([post(1, cooked=text)] * n)),
        ("mbox", lambda text, n: mail(1, body=text) * n),
    ],
)
def test_one_large_file_is_never_held_in_memory(export, kind, content):
    file = write(export, {"large": content("x" * 5_000, 2_000)}) / "large"
    tracemalloc.start()
    events = sum(isinstance(item, Event) for item in read_export(kind, [file]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert events == 2_000
    assert peak < file.stat().st_size / 5


def test_an_erased_member_leaves_the_file_and_stays_out(export, out):
    add(out, "slack", slack_export(export, {"general": [message("UANN", "2024-01-01"), message("UBOB", "2024-01-02")]}))
    with duckdb.connect(out / "ebb.duckdb") as db:
        db.execute("create table erased_ids as select ? as digest", [hashlib.md5(b"ebb:UANN").hexdigest()])
    assert store.forget_erased(out, out / "ebb.duckdb") == 1
    assert stored(out, "user_name") == [("bob",)]
    tally = add(out, "slack", export)
    assert (tally.added, tally.repeated, tally.left_out) == (0, 1, {store.ERASED: 1})
    assert stored(out, "user_name") == [("bob",)]


def test_an_address_that_was_erased_in_another_case_leaves_the_file(export, out):
    add(out, "mbox", write(export, {"dev.mbox": mail(1, "Ann@Example.org") + mail(2, "bob@example.org")}))
    reading = Reading(
        out, events=store.events_file(out), erased=write(export, {"x.csv": "id\nANN@example.org"}) / "x.csv"
    )
    assert "match nobody" not in "".join(reading.notices)
    assert store.forget_erased(out, reading.database) == 1
    assert stored(out, "user_id") == [("bob@example.org",)]


@pytest.fixture
def runs(monkeypatch):
    """The settings of each run that the command would have started."""
    runs = []
    monkeypatch.setattr(importing, "score", lambda out, settings, verbose: runs.append(settings))
    monkeypatch.setattr(importing, "write_dashboard", lambda out: "")
    return runs


def test_the_command_waits_for_a_finished_month_and_knows_when_one_is(export, out, runs, tmp_path):
    slack_export(export, {"general": [message("UANN", "2024-01-05"), message("UBOT", "2024-01-06")]})
    output = ebb("import", "slack", export, "--out", out).output
    for words in ("1 imported", "1 left out: by bots, such as deploy", "add --as-of 2024-02-01", "nothing to score"):
        assert words in output
    assert not runs
    archive = zipped(export, tmp_path / "Acme Slack export Jan 1 2024 - Jan 31 2024.zip")
    assert "unfinished" not in ebb("import", "slack", archive, "--out", out, "--set", "min_mau=3").output
    assert runs[0].items() >= {"ebb_as_of": "2024-02-01", "ebb_members": True, "ebb_min_mau": "3"}.items()


def test_the_command_refuses_what_would_mix_or_holds_nothing(export, out, runs, tmp_path):
    def refusal(*arguments):
        result = ebb("import", *arguments, "--out", out)
        return result.exit_code, result.output

    slack_export(export, {"general": history(40)})
    assert "There is no activity in" in refusal("discord", write(tmp_path / "other", {"a.txt": "Hello"}))[1]
    assert refusal("slack", export, "--as-of", "soon")[0] == 2
    with FileLock(out / "imported" / ".lock"):
        assert refusal("slack", export)[0] == 3
    write(out, {"ebb.duckdb": ""})
    assert "holds the results of other data" in refusal("slack", export)[1]
    assert not runs
    assert not store.events_file(out).exists()


@pytest.mark.parametrize(("listed", "exit_code"), [("Ann@Example.org", 1), ("ann@example.org", 0), ("Bob", 0)])
def test_a_list_that_would_miss_a_member_by_letter_case_is_refused(export, out, runs, listed, exit_code):
    write(export, {"dev.mbox": mail(1, "Ann@Example.org"), "erased.csv": f"id\n{listed}\n"})
    result = ebb("import", "mbox", export / "dev.mbox", "--erased", export / "erased.csv", "--out", out)
    assert (result.exit_code, len(runs)) == (exit_code, 1 - exit_code)
    assert ("line 2" in result.output) == bool(exit_code)


@pytest.mark.parametrize("by", ["community", "channel"])
def test_a_repository_that_is_left_out_is_not_taken_for_silent_unless_it_was(export, out, runs, by):
    def imported(name, day, *others):
        write(export, {f"{name}.json": [issue(1, "ann", repository=f"Acme/{name}", created_at=day)]})
        return ebb("import", "github", export / f"{name}.json", *others, "--by", by, "--out", out)

    assert imported("client", "2024-01-10").exit_code == imported("server", "2024-01-20").exit_code == 0
    refused = imported("server", "2024-02-05")
    assert (refused.exit_code, len(stored(out))) == (1, 2)
    assert "no events in client" in refused.output
    assert imported("server", "2024-02-05", export / "client.json").exit_code == 0
    assert imported("server", "2024-03-05").exit_code == 1
    assert imported("server", "2024-03-05", "--complete").exit_code == imported("server", "2024-04-05").exit_code == 0


def test_help_loads_no_importer():
    check = "import sys; import ebb.command.main; assert not {'pyarrow', 'ijson'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], cwd=PROJECT / "python", check=True)


def test_one_command_ends_with_a_list_of_members_and_a_dashboard_without_the_erased(export, out, tmp_path):
    messages = history(200, people=12)
    people = [{"id": f"UPERSON{n}X", "team_id": "T1", "name": f"Person {n}!"} for n in range(12)]
    archive = zipped(slack_export(export, {"general": messages}, people), tmp_path / "export.zip")
    write(tmp_path, {"erased.csv": "id\nUPERSON3X\n"})
    result = ebb("import", "slack", archive, "--erased", tmp_path / "erased.csv", "--out", out)
    assert result.exit_code == 0, result.output

    # The last message is in mid-July, so June is the last finished month.
    june = {m["user"] for m in messages if date.fromtimestamp(float(m["ts"])).month == 6} - {"UPERSON3X"}
    listed = Results(out).query("select user_id from member_risk where score_month = '2024-07-01'")
    assert set(listed.user_id) == june
    assert "Person " in result.output
    assert "Person " in (out / "report.html").read_text()
    assert ("UPERSON3X",) not in stored(out, "user_id")


def test_a_member_who_was_deactivated_since_the_last_import_leaves_the_list(tmp_path, out):
    def listed(name, people):
        result = ebb("import", "slack", slack_export(tmp_path / name, {"general": messages}, people), "--out", out)
        assert result.exit_code == 0, result.output
        return set(Results(out).query("select user_id from member_risk where score_month = '2024-07-01'").user_id)

    messages, people = history(200), [{"id": f"UPERSON{n}X", "team_id": "T1"} for n in range(6)]
    before = listed("1", people)
    people[3]["deleted"] = True
    assert before - listed("2", people) == {"UPERSON3X"}
    assert len(stored(out)) == len(messages)
