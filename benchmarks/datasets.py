"""Synthetic inputs at the papers' sizes, or a fraction of them, written once and kept."""

import shutil
from collections.abc import Callable
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from ebb.demo.communities import Communities
from ebb.demo.telecom import Telecom

SEED = 7

# Over 22 months, members join at an even pace, are busy for a while and fade. A few networks are very large.
SKEWED = """
    with draws as (select n, hash(n, {seed}) as draw from range({rows}) as events (n)),
    members as (
        select *, (
            {members} * n / {rows} + {members} * power(draw % 65521 / 65521, 3) * if(draw >> 20 & 1 = 0, 0.25, -0.25)
        )::bigint + {members} as member
        from draws
    ),
    placed as (select *, hash(member) as habit from members)
    select
        'network-' || floor({networks} * power(habit % 1000003 / 1000003, 4))::int as network_id,
        'member-' || member as user_id,
        'feature-' || ((habit >> 24) + (draw >> 24 & 1)) % 5 as feature,
        timestamp '2024-03-01' + to_seconds(n * (671 * 86400) // {rows}) as occurred_at,
        ['post', 'reply', 'reaction', 'view'][[1, 2, 2, 3, 3, 3, 4, 4, 4, 4][((draw >> 28) % 10 + 1)::int]]
            as event_type,
        if(event_type = 'reaction', ['post', 'reply'][((draw >> 40) % 2 + 1)::int], null) as target_type,
        1 as event_count
    from placed
"""


def kept(folder: Path, write: Callable[[Path], object]) -> Path:
    """The folder, filled by `write` unless an earlier call finished doing so."""
    if not folder.exists():
        draft = folder.with_name(f"{folder.name}.draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        write(draft)
        draft.rename(folder)
    return folder


def write_by_month(rows: pa.RecordBatchReader, folder: Path) -> None:
    """One Parquet file a month, in time order, as logs arrive. The generator's order would flatter every GROUP BY."""
    with duckdb.connect(config={"temp_directory": str(folder / "spill")}) as connection:
        connection.register("given", rows).execute("create table log as from given")
        for (month,) in connection.sql("select distinct date_trunc('month', occurred_at) from log").fetchall():
            log = connection.sql(f"from log where date_trunc('month', occurred_at) = '{month}' order by occurred_at")
            log.to_parquet(str(folder / f"{month:%Y-%m}.parquet"))


def events(root: Path, networks: int, months: int = 22, typical_members: int = 98) -> Path:
    """A folder of event files. 49,695 networks give the paper's 100 million rows."""
    communities = Communities(networks, months, SEED, typical_members=typical_members)
    return kept(
        root / f"events-{networks}-{months}-{typical_members}", lambda to: write_by_month(communities.events(), to)
    )


def skewed_events(root: Path, rows: int) -> Path:
    """One file of single events in time order, with two features to a member and networks of very uneven size."""
    query = SKEWED.format(rows=rows, members=rows // 50, networks=rows // 2000, seed=SEED)
    return kept(
        root / f"skewed-{rows}", lambda to: duckdb.execute(f"copy ({query}) to ?", [str(to / "events.parquet")])
    )


def by_month(source: Path) -> Path:
    """The same rows, in one file a month."""

    def write(folder: Path) -> None:
        log = duckdb.read_parquet(str(source / "*.parquet"))
        for (month,) in log.select("date_trunc('month', occurred_at)").distinct().fetchall():
            rows = log.filter(f"occurred_at >= '{month}' and occurred_at < timestamp '{month}' + interval 1 month")
            rows.to_parquet(str(folder / f"{month:%Y-%m}.parquet"))

    return kept(source.with_name(f"{source.name}-by-month"), write)


def telecom(root: Path, subscribers: int, call_months: int = 1, talkativeness: float = 4.7) -> Path:
    """A folder with calls/, churn.parquet and subscribers.parquet. 465,000 subscribers make 63 million calls a month.

    As in the paper, the churn list runs three months longer than the calls.
    """
    operator = Telecom(subscribers, call_months + 3, SEED, call_months=call_months, talkativeness=talkativeness)

    def write(folder: Path) -> None:
        (folder / "calls").mkdir()
        write_by_month(operator.calls(), folder / "calls")
        pq.write_table(operator.churn(), folder / "churn.parquet")
        pq.write_table(operator.subscribers(), folder / "subscribers.parquet")

    return kept(root / f"telecom-{subscribers}-{call_months}-{talkativeness}", write)
