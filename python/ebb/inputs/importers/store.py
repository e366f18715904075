"""A folder's imported events: one Parquet file, which each import replaces whole or not at all.

Beside ebb's columns, a row has the ids of its community and channel, a digest that is the same wherever the event
is repeated, and the last day that its export covered.
"""

import calendar
import filecmp
import glob
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

import duckdb
import pyarrow.parquet as pq

from ebb.inputs.importers.checks import check_none_left_out, check_one_forum
from ebb.inputs.importers.events import Item, Refused
from ebb.inputs.importers.tally import Labeller, Tally, write_events

FOLDER = "imported"
ERASED = "by erased members"
# Beyond this, DuckDB sorts and joins on disk.
MEMORY_LIMIT = "500MB"
# As was_erased() in macros/runs/erasure.sql.
IS_ERASED = "(md5('ebb:' || user_id) in (from erased) or md5('ebb:address:' || lower(user_id)) in (from erased))"
COLUMNS = "network_id, user_id, occurred_at, event_type, feature, target_type, import_community, import_channel"

# Of an event that is there twice, the one read last stays. A member goes by the name on their latest event.
# A deactivated member is past contacting, so their rows count for nothing from the last finished month on, which is
# what members are listed from. A later export moves that month on, and the rows count again.
MERGED = f"""
    with events as (
        select {COLUMNS}, user_name, import_key, import_until, false as is_new, event_count
        from stored anti join fresh using (import_key)
        union all
        select {COLUMNS}, user_name, import_key, getvariable('until'), true, 1 from fresh
    ),
    communities as (select distinct import_community from written where key is not null),
    names as (
        select user_id, arg_max(user_name, (occurred_at, is_new, user_name)) as user_name
        from (
            select user_id, user_name, occurred_at, is_new from events
            union all
            select user_id, user_name, 'infinity', true from written where key is null
        )
        where user_name != ''
        group by user_id
    )
    select
        {COLUMNS}, names.user_name, import_key, import_until,
        case
            when occurred_at::date > getvariable('until') or import_community not in (from communities)
                then event_count
            when occurred_at < date_trunc('month', getvariable('until') + 1) - interval 1 month then 1
            else (user_id not in (from deactivated))::integer
        end as event_count
    from events left join names using (user_id)
    where not {IS_ERASED}
    order by occurred_at, import_key
"""

# Where one export ends before another, its networks are unobserved from then on, and have not fallen silent.
NETWORKS = """
    select distinct
        network_id,
        nullif(max(last_day) over (partition by import_community), max(last_day) over ()) as observed_until
    from (select network_id, import_community, max(import_until) as last_day from stored group by all)
    order by network_id
"""


class Holdings(NamedTuple):
    events: int
    members: int
    first_day: date
    last_day: date
    covered: date


def events_file(out: Path) -> Path:
    return out / FOLDER / "events.parquet"


def networks_file(out: Path) -> Path:
    return out / FOLDER / "networks.parquet"


def add_events(
    out: Path,
    database: Path,
    kind: str,
    items: Iterable[Item],
    *,
    by: str | None = None,
    keep: Collection[str] = (),
    complete_until: date = date.min,
    has_every_channel: bool = False,
    progress: Callable[[int], None] = lambda _: None,
) -> Tally:
    """Adds an importer's items to the folder, without the members who were erased from its database."""
    with workbench(out, database) as (db, work):
        stored_by = grouping(out)
        if by and stored_by and by != stored_by:
            raise Refused(f"{out} was imported --by {stored_by}. For --by {by}, choose another --out.")
        by = by or stored_by or "community"
        known = db.sql("select distinct import_community, import_channel, network_id, feature from stored").fetchall()
        tally = write_events(items, Labeller(kind, by, known), keep, work / "written.parquet", progress)

        db.read_parquet(literal(work / "written.parquet"), file_row_number=True, hive_partitioning=False).to_view(
            "written"
        )
        # Some events are in several channels at once, and then count once in each network.
        scope = "network_id" if kind in ("git", "mbox") else "''"
        db.execute(f"""
            create table keyed as
            select md5_number_lower('{kind}' || {scope} || key) as import_key, max(file_row_number) as file_row_number
            from written where key is not null and not {IS_ERASED} group by all;
            create view fresh as select * from written join keyed using (file_row_number)
        """)
        [(usable, gone, last_day)] = db.sql(
            f"select count(*), count(*) filter ({IS_ERASED}), max(occurred_at)::date from written where key is not null"
        ).fetchall()
        [(tally.added,)] = db.sql("select count(*) from keyed anti join stored using (import_key)").fetchall()
        tally.repeated = usable - gone - tally.added
        if gone:
            tally.left_out[ERASED] = gone
        if usable:
            if kind == "discourse":
                check_one_forum(db)
            # A quiet end does not leave a month unfinished. But nothing is assumed of a month with no event at all.
            month_end = last_day.replace(day=calendar.monthrange(last_day.year, last_day.month)[1])
            db.execute("set variable until = ?", [min(max(last_day, tally.covered, complete_until), month_end)])
            if kind in ("discord", "github", "mbox", "git") and not (has_every_channel or tally.has_every_channel):
                check_none_left_out(db)
            db.execute("create table deactivated as select unnest(?::varchar[])", [tally.deactivated])
            replace_events(db, MERGED, out, by)
        return tally


def forget_erased(out: Path, database: Path) -> int:
    """Removes the members who were erased from the folder's database, and says how many there were."""
    with workbench(out, database) as (db, _):
        [(members,)] = db.sql(f"select count(distinct user_id) from stored where {IS_ERASED}").fetchall()
        if members:
            replace_events(
                db, f"from stored where not {IS_ERASED} order by occurred_at, import_key", out, grouping(out)
            )
        return members


def holdings(out: Path) -> Holdings:
    with workbench(out) as (db, _):
        counts = "count(*), count(distinct user_id), min(occurred_at)::date, max(occurred_at)::date, max(import_until)"
        return Holdings(*db.sql(f"select {counts} from stored").fetchall()[0])


def members_among(out: Path, ids: Collection[str]) -> set[str]:
    with workbench(out) as (db, _):
        query = "select distinct user_id from stored where user_id in (select unnest(?::varchar[]))"
        return {user_id for (user_id,) in db.execute(query, [list(ids)]).fetchall()}


def grouping(out: Path) -> str | None:
    """What --by was, if anything has been imported."""
    return pq.read_metadata(events_file(out)).metadata[b"by"].decode() if events_file(out).exists() else None


@contextmanager
def workbench(out: Path, database: Path | None = None) -> Iterator[tuple[duckdb.DuckDBPyConnection, Path]]:
    """DuckDB with `stored` and `erased` in it, and a scratch folder. That holds ids, so it never stays."""
    work = out / FOLDER / ".work"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    try:
        with duckdb.connect(config={"memory_limit": MEMORY_LIMIT, "temp_directory": str(work), "threads": 2}) as db:
            db.execute("set TimeZone = 'UTC'; set enable_progress_bar = false")
            db.execute("create table erased as select unnest(?::varchar[]) as digest", [erased_digests(database)])
            if events_file(out).exists():
                view_stored(db, out)
            else:
                texts = ", ".join(
                    f"'' as {name}" for name in f"{COLUMNS}, user_name".split(", ") if name != "occurred_at"
                )
                others = (
                    "now() as occurred_at, 0::ubigint as import_key, current_date as import_until, 1 as event_count"
                )
                db.execute(f"create view stored as select {texts}, {others} limit 0")
            yield db, work
    finally:
        shutil.rmtree(work, ignore_errors=True)


def erased_digests(database: Path | None) -> list[str]:
    if not (database and database.exists()):
        return []
    with duckdb.connect(database, read_only=True) as db:
        schemas = db.sql("select schema_name from duckdb_tables() where table_name = 'erased_ids'").fetchall()
        return [
            row[0] for (schema,) in schemas for row in db.sql(f'select digest from "{schema}".erased_ids').fetchall()
        ]


def view_stored(db: duckdb.DuckDBPyConnection, out: Path) -> None:
    try:
        rows = db.read_parquet(literal(events_file(out)), hive_partitioning=False)
        # 0.2.0 wrote no count.
        (rows if "event_count" in rows.columns else rows.select("*, 1 as event_count")).to_view("stored")
        grouping(out)
    except duckdb.Error, KeyError, TypeError:
        raise Refused(f"{events_file(out)} is damaged, or not from `ebb import`. Restore it from a backup.") from None


def replace_events(db: duckdb.DuckDBPyConnection, query: str, out: Path, by: str | None) -> None:
    replace(db, query, events_file(out), f", kv_metadata {{'by': '{by}'}}")
    view_stored(db, out)
    replace(db, NETWORKS, networks_file(out))


def replace(db: duckdb.DuckDBPyConnection, query: str, file: Path, options: str = "") -> None:
    """A file that would come out the same is left alone, so that the run has nothing to count again."""
    draft = file.parent / ".work" / file.name
    db.execute(f"copy ({query}) to ? (format parquet, compression zstd{options})", [str(draft)])
    if not (file.exists() and filecmp.cmp(draft, file, shallow=False)):
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)


def literal(path: Path) -> str:
    """DuckDB takes every path for a glob."""
    return glob.escape(str(path))
