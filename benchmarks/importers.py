"""The importers on large exports, with mbox and git beside Perceval. Run as `python -m benchmarks.importers`.

Each contender is a process of its own, timed from its start. ebb's ends with events.parquet written. Perceval's only
reads, and notes who was active in which month.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks import exports
from ebb.inputs.importers import KINDS

PEER_KINDS, TARGET = ("mbox", "git"), 2


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def with_ebb(kind: str, source: Path, out: Path) -> None:
    from ebb.inputs.importers.kinds import read_export
    from ebb.inputs.importers.store import add_events

    add_events(out, out / "ebb.duckdb", kind, read_export(kind, [source]))


def with_perceval(kind: str, source: Path, out: Path) -> None:
    if kind == "mbox":
        from perceval.backends.core.mbox import MBox

        items = MBox("dev", str(source)).fetch()
        people = ((item["data"]["From"].split(" (")[0].replace(" at ", "@"), item["updated_on"]) for item in items)
    else:
        from perceval.backends.core.git import Git

        items = Git("tool", str(source)).fetch(no_update=True)
        people = ((item["data"]["Author"].split("<")[1].rstrip(">"), item["updated_on"]) for item in items)
    out.write_text(json.dumps(list({(who, f"{datetime.fromtimestamp(when, UTC):%Y-%m}") for who, when in people})))


def cost_of(contender: str, kind: str, source: Path, out: Path) -> Cost:
    call = f"import sys, benchmarks.importers as b; b.with_{contender}(sys.argv[1], *map(b.Path, sys.argv[2:]))"
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", call, kind, source, out]) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{contender} failed on {kind}")
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def agree(out: Path, peer_file: Path) -> bool:
    # DuckDB runs apart, since a child's peak memory starts from its parent's.
    query = "select distinct user_id, strftime(timezone('UTC', occurred_at), '%Y-%m') from read_parquet(?)"
    call = "import duckdb, json, sys; print(json.dumps(duckdb.execute(sys.argv[1], sys.argv[2:]).fetchall()))"
    ours = subprocess.check_output([sys.executable, "-c", call, query, out / "imported" / "events.parquet"])
    return sorted(json.loads(ours)) == sorted(json.loads(peer_file.read_text()))


def show(kind: str, contender: str, cost: Cost, remark: str = "") -> None:
    seconds, cpu_seconds, megabytes = cost
    print(
        f"{kind:<14}{contender:<9}{seconds:7.1f} s {cpu_seconds:7.1f} s of CPU {megabytes:5.0f} MB  {remark}",
        flush=True,
    )


@click.command()
@click.argument("kinds", type=click.Choice(list(KINDS)), nargs=-1)
@click.option("--size", default=200_000, show_default=True, help="Messages or commits in each export.")
@click.option("--peer/--no-peer", default=True, help="Run Perceval too.")
def main(kinds: tuple[str, ...], size: int, peer: bool) -> None:
    for kind in kinds or KINDS:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            source = getattr(exports, kind)(folder, size)
            ours = cost_of("ebb", kind, source, folder / "out")
            show(kind, "ebb", ours)
            if peer and kind in PEER_KINDS:
                theirs = cost_of("perceval", kind, source, folder / "peer.json")
                if not agree(folder / "out", folder / "peer.json"):
                    raise SystemExit(f"ebb and Perceval differ on the people and months in {kind}")
                ratios = f"{theirs.seconds / ours.seconds:.1f}x ({theirs.cpu_seconds / ours.cpu_seconds:.1f}x by CPU)"
                show(kind, "Perceval", theirs, f"ebb is {ratios} as fast, against a target of {TARGET}x")


if __name__ == "__main__":
    main()
