"""Whole commands beside their floors and peers: `python -m benchmarks.commands [SECTION]...`.

DuckDB always gets EBB_MEMORY_LIMIT, or else 3 GB. The inputs are synthetic, and are kept in --data between runs.
"""

import json
import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import duckdb

from benchmarks import datasets, shapes
from benchmarks.timing import MEMORY_LIMIT
from ebb.command.project import Request, project_folder, write_profile

ROWS, NETWORKS, SUBSCRIBERS = 100_000_000, 49_695, 465_000
HEALTH, ENERGY = "+network_health", "+subscriber_energy"

# A process starts with its parent's peak memory, so a small one stands between this one and each command.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6)
"""


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def timed(module: str, *arguments: object) -> Cost:
    """Wall time and peak memory of `python -m module`."""
    command = [sys.executable, "-W", "ignore", "-m", module, *map(str, arguments)]
    environment = os.environ | {"EBB_MEMORY_LIMIT": MEMORY_LIMIT}
    measured = subprocess.run(
        [sys.executable, "-c", MEASURE, *command], stdout=subprocess.PIPE, env=environment, check=True
    )
    return Cost(*map(float, measured.stdout.split()))


def show(work: str, cost: Cost, **others: Cost) -> Cost:
    ratios = "".join(f"  {cost.seconds / other.seconds:.2f}x {name}" for name, other in others.items())
    print(f"{work:<58} {cost.seconds:7.1f} s {cost.gigabytes:5.1f} GB{ratios}", flush=True)
    return cost


def first_run(out: Path, *arguments: object) -> Cost:
    shutil.rmtree(out, ignore_errors=True)
    return timed("ebb", "run", "--out", out, *arguments)


def monthly_refresh(out: Path, events: Path) -> Cost:
    """The run that takes in the last monthly file, after one on all the others."""
    *earlier, latest = sorted(events.parent.glob(events.name))
    with TemporaryDirectory(dir=out.parent) as feed:
        arguments = ["--events", Path(feed, events.name), "--select", HEALTH]
        for file in earlier:
            Path(feed, file.name).hardlink_to(file)
        first_run(out, *arguments)
        Path(feed, latest.name).hardlink_to(latest)
        return timed("ebb", "run", "--out", out, *arguments)


def plain_dbt(out: Path, selector: str, **inputs: Path) -> Cost:
    """`dbt run` on an empty database, with the project already parsed, as on a schedule."""
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    write_profile(Request({}), out / "ebb.duckdb")
    places = ["--project-dir", project_folder(), "--profiles-dir", out, "--target-path", out, "--log-path", out]
    settings = ["--vars", json.dumps({f"ebb_{name}": str(place) for name, place in inputs.items()})]
    timed("dbt.cli.main", "parse", *places, *settings)
    return timed("dbt.cli.main", "run", *places, *settings, "--select", selector)


def check_equal(out: Path, ours: str, theirs: Path) -> None:
    """Both give the same keys, and values within 1e-9. The value is the last column."""
    with duckdb.connect(out / "ebb.duckdb", read_only=True) as connection:
        expected = connection.read_parquet(str(theirs))
        *keys, value = expected.columns
        both = connection.sql(ours).set_alias("a").join(expected.set_alias("b"), ", ".join(keys), "outer")
        if both.filter(f"coalesce(abs(a.{value} - b.{value}) > 1e-9, true)").limit(1).fetchall():
            raise click.ClickException(f"{theirs} differs from ebb's result.")


def network_peer(data: Path, name: str, events: Path) -> Cost:
    return timed("benchmarks.network_peers", name, events, data / f"{name}.parquet")


def subscriber_peer(data: Path, name: str, folder: Path) -> Cost:
    return timed("benchmarks.subscriber_peers", name, folder, data / f"{name}.parquet")


def call_files(folder: Path) -> dict[str, Path]:
    return {"calls": folder / "calls/*.parquet"} | {
        name: folder / f"{name}.parquet" for name in ("churn", "subscribers")
    }


def call_inputs(folder: Path) -> list[object]:
    return [f"--{name}={place}" for name, place in call_files(folder).items()]


def networks(data: Path) -> None:
    """Polars needs up to 13 GB."""
    ratios = """select network_id, year(score_month) * 12 + month(score_month) - 1 as score_index, health_ratio
        from network_health where status = 'scored'"""
    out, one_file = data / "out", datasets.skewed_events(data, ROWS)
    for name, folder, tenth in (
        ("Single events, one file", one_file, datasets.skewed_events(data, ROWS // 10)),
        ("Single events, by month", datasets.by_month(one_file), None),
        ("Summed rows, by month", datasets.events(data, NETWORKS), None),
    ):
        events = folder / "*.parquet"
        floor = show(f"{name}: floor", network_peer(data, "floor", events))
        cost = show(f"{name}: network_health", first_run(out, "--events", events, "--select", HEALTH), floor=floor)
        if folder.name.endswith("by-month"):
            show(
                f"{name}: nothing new",
                timed("ebb", "run", "--out", out, "--events", events, "--select", HEALTH),
                build=cost,
            )
            show(f"{name}: monthly refresh", monthly_refresh(out, events), build=cost)
        else:
            show(f"{name}: Polars", network_peer(data, "polars", events), ebb=cost)
            check_equal(out, ratios, data / "polars.parquet")
        if tenth:
            show(f"{name}: a tenth", first_run(out, "--events", tenth / "*.parquet", "--select", HEALTH), whole=cost)


def whole_runs(data: Path) -> None:
    out, events = data / "out", datasets.skewed_events(data, ROWS) / "*.parquet"
    cost = show("Single events: every table", first_run(out, "--events", events))
    show("Single events: every table, with members", first_run(out, "--events", events, "--members"), without=cost)
    show("Single events: the dashboard", timed("ebb", "report", "--out", out))
    show("Single events: network_health by plain dbt", plain_dbt(out, HEALTH, events=events))


def subscribers(data: Path) -> None:
    out, ours = data / "out", {}
    for size, count in (("6.3M", SUBSCRIBERS // 10), ("63M", SUBSCRIBERS)):
        folder = datasets.telecom(data, count)
        floor = show(f"{size} records: floor", subscriber_peer(data, "floor", folder))
        cost = first_run(out, *call_inputs(folder), "--select", ENERGY)
        ours[size] = show(f"{size} records: subscriber_energy", cost, floor=floor)
        show(
            f"{size} records: DuckDB, NetworKit and SciPy",
            subscriber_peer(data, "glued", folder),
            floor=floor,
            ebb=cost,
        )
        check_equal(out, "select subscriber_id, model, energy from subscriber_energy", data / "glued.parquet")
    show("63M records: subscriber_energy", cost, tenth=ours["6.3M"])
    show("63M records: every table", first_run(out, *call_inputs(folder)), scoring=cost)
    show("63M records: subscriber_energy by plain dbt", plain_dbt(out, ENERGY, **call_files(folder)), floor=floor)


def small(data: Path) -> None:
    project = data / "empty"
    (project / "models").mkdir(parents=True, exist_ok=True)
    (project / "dbt_project.yml").write_text("name: empty\nprofile: empty\nflags: {send_anonymous_usage_stats: false}")
    (project / "profiles.yml").write_text("empty: {target: dev, outputs: {dev: {type: duckdb, path: ':memory:'}}}")
    calls = datasets.telecom(data, 500, call_months=8, talkativeness=1) / "calls" / "*.parquet"
    runs = {
        "events": ["--events", datasets.events(data, 50) / "*.parquet"],
        "calls": ["--calls", calls, "--set", "customers=everyone"],
    }
    # Each counts with its fastest of three turns, since a busy spell is as long as a small run.
    costs = defaultdict(list)
    for _ in range(3):
        for name, arguments in runs.items():
            costs["empty"].append(timed("dbt.cli.main", "run", "--project-dir", project, "--profiles-dir", project))
            costs[f"Small {name}, in a new folder"].append(first_run(data / "out", *arguments))
            costs[f"Small {name}, second time"].append(timed("ebb", "run", "--out", data / "out", *arguments))
    empty = show("dbt run of an empty project", min(costs.pop("empty")))
    for work, turns in costs.items():
        show(work, min(turns), empty=empty)


def other_shapes(data: Path) -> None:
    out = data / "out"
    for name, events in shapes.event_shapes(data).items():
        floor = network_peer(data, "floor", events)
        show(f"{name}: network_health", first_run(out, "--events", events, "--select", HEALTH), floor=floor)
    for name, folder in shapes.call_shapes(data).items():
        floor = subscriber_peer(data, "floor", folder)
        show(f"{name}: energy", first_run(out, *call_inputs(folder), "--select", ENERGY), floor=floor)


SECTIONS: dict[str, Callable[[Path], None]] = {
    "small": small,
    "networks": networks,
    "whole": whole_runs,
    "subscribers": subscribers,
    "shapes": other_shapes,
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--data", type=click.Path(resolve_path=True, path_type=Path), default=".cache/bench", show_default=True)
def main(sections: tuple[str, ...], data: Path) -> None:
    for section in sections or SECTIONS:
        SECTIONS[section](data)


if __name__ == "__main__":
    main()
