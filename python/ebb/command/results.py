"""Finds and opens the results in an output folder, and `ebb report`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import duckdb

from ebb.command.errors import Failed, NotFound
from ebb.command.terminal import say
from ebb.results import Results
from ebb.results.population import Outdated

DATABASE = "ebb.duckdb"
RUN_FOLDER, DEMO_FOLDER = "ebb-output", "ebb-demo"
FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


def usual_results() -> str:
    """The folder of `ebb run` or, for someone who has only tried the demo, the demo's."""
    if Path(RUN_FOLDER).exists() or not Path(DEMO_FOLDER).exists():
        return RUN_FOLDER
    click.echo(f"There is no {RUN_FOLDER} here, so this is the synthetic data in {DEMO_FOLDER}.", err=True)
    return DEMO_FOLDER


results_option = click.option(
    "--out", type=FOLDER, default=usual_results, show_default=RUN_FOLDER, help="The folder of the results."
)


def database_in(folder: Path) -> Path:
    if not (folder / DATABASE).is_file():
        raise NotFound(f"{folder} holds no results. Make some with `ebb run` or `ebb demo`, or name theirs with --out.")
    return folder / DATABASE


@contextmanager
def open_results(database: Path) -> Iterator[Results]:
    try:
        with duckdb.connect(database, read_only=True) as connection:
            yield Results(connection)
    except duckdb.Error as error:
        raise Failed(str(error)) from None


def write_dashboard(out: Path) -> Path:
    from ebb.dashboard import write_report

    try:
        write_report(database_in(out), out / "report.html")
    except (OSError, duckdb.Error, Outdated) as error:
        raise Failed(f"Could not write the dashboard: {error}") from None
    return out / "report.html"


@click.command()
@results_option
def report(out: Path) -> None:
    """Write the dashboard, one file that works offline, to OUT/report.html."""
    say(str(write_dashboard(out)))
