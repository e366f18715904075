"""Inputs of shapes that ebb was not tuned to, each made from the generator's rows."""

from pathlib import Path

import duckdb

from benchmarks.datasets import events, kept, telecom

NETWORKS, SUBSCRIBERS = 4_970, 46_500


def rewritten(source: Path, name: str, query: str, suffix: str = "parquet") -> Path:
    """A folder with one file: the query's rows, where `log` is the source folder's."""

    def write(folder: Path) -> None:
        with duckdb.connect() as connection:
            connection.read_parquet(str(source / "*.parquet")).create_view("log")
            connection.execute(f"copy ({query}) to ?", [str(folder / f"rows.{suffix}")])

    return kept(source.with_name(f"{source.name}-{name}"), write)


def event_shapes(root: Path) -> dict[str, Path]:
    """Globs of event files."""
    usual = events(root, NETWORKS)
    as_uuids = (
        "select * replace (md5(network_id)::uuid::text as network_id, md5(user_id)::uuid::text as user_id) from log"
    )
    numbered = "select *, md5((row_number() over ())::text)::uuid::text as event_id from log"
    with_repeats = f"with once as ({numbered}) from once union all from once where event_id < '01'"
    folders = {
        "UUID ids": rewritten(usual, "uuids", as_uuids),
        "Event ids, some repeated": rewritten(usual, "repeated", with_repeats),
        "Not in time order": rewritten(usual, "by-user", "from log order by user_id"),
        "One network, 440,000 MAU": rewritten(
            events(root, 7_950), "merged", "select * replace ('all' as network_id) from log"
        ),
        "50,000 tiny networks": events(root, 50_000, typical_members=5),
        "25 years": events(root, 600, months=300),
    }
    day_first = "select * replace (strftime(occurred_at, '%d/%m/%Y %H:%M:%S') as occurred_at) from log"
    texts = {"CSV": ("csv", "from log"), "CSV, dates day first": ("day-first", day_first)}
    return {name: rewritten(usual, *how, "csv") / "*.csv" for name, how in texts.items()} | {
        name: folder / "*.parquet" for name, folder in folders.items()
    }


def with_ties(usual: Path, name: str, ties: str) -> Path:
    """A copy of a telecom folder with three more calls each way along some ties (a, b) between numbered subscribers."""

    def write(folder: Path) -> None:
        (folder / "calls").mkdir()
        for file in usual.rglob("*.parquet"):
            (folder / file.relative_to(usual)).hardlink_to(file)
        with duckdb.connect() as connection:
            connection.read_parquet(str(usual / "calls" / "*.parquet")).limit(1).create_view("sample")
            roster = connection.read_parquet(str(usual / "subscribers.parquet"))
            roster.select("subscriber_id as id, row_number() over (order by subscriber_id) as n").create_view("people")
            calls = f"""select u as caller_id, v as callee_id, sample.* exclude (caller_id, callee_id)
                from (select unnest([a, b]) as u, unnest([b, a]) as v from ({ties})) as pairs, sample, range(3)"""
            connection.sql(calls).to_parquet(str(folder / "calls" / f"{name}.parquet"))

    return kept(usual.with_name(f"{usual.name}-{name}"), write)


def call_shapes(root: Path) -> dict[str, Path]:
    """Telecom folders."""
    usual = telecom(root, SUBSCRIBERS)
    pairs = "select u.id as a, v.id as b from people as u, people as v where u.n < v.n and"
    return {
        "Dense: groups of 100, half of all pairs tied": with_ties(
            usual, "dense", f"{pairs} u.n // 100 = v.n // 100 and md5(u.id || v.id) < '8'"
        ),
        "Five hubs tied to everyone": with_ties(usual, "hubs", f"{pairs} u.n <= 5"),
        "Twelve months of calls": telecom(root, SUBSCRIBERS, call_months=12, talkativeness=1),
    }
