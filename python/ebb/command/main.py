"""The command's arguments. Each subcommand imports only what it needs, so that reading results never waits for dbt."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ebb.command.errors import Failed
from ebb.command.explain import explain_network, explain_subscriber
from ebb.command.export import export_table
from ebb.command.results import database_in, open_results
from ebb.command.settings import INPUTS, gather
from ebb.command.spark import spark_settings
from ebb.command.summary import print_summary
from ebb.command.terminal import say

FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
RUN_FOLDER, DEMO_FOLDER = "ebb-output", "ebb-demo"
Command = Callable[..., None]


def out_option(default: str) -> Callable[[Command], Command]:
    return click.option("--out", type=FOLDER, default=default, show_default=True, help="The folder of the results.")


def usual_results() -> str:
    """The folder of `ebb run` or, for someone who has only tried the demo, the demo's."""
    if Path(RUN_FOLDER).exists() or not Path(DEMO_FOLDER).exists():
        return RUN_FOLDER
    click.echo(f"There is no {RUN_FOLDER} here, so this is the synthetic data in {DEMO_FOLDER}.", err=True)
    return DEMO_FOLDER


def input_options(command: Command) -> Command:
    for name, meaning in reversed(INPUTS.items()):
        command = click.option(f"--{name}", metavar="PLACE", help=meaning)(command)
    return command


set_option = click.option(
    "--set", "assignments", metavar="NAME=VALUE", multiple=True, help="A setting, such as min_mau=10. May be repeated."
)
results_option = click.option(
    "--out", type=FOLDER, default=usual_results, show_default=RUN_FOLDER, help="The folder of the results."
)
verbose_option = click.option("--verbose", "-v", is_flag=True, help="Show dbt's own log.")


@click.group(
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Exit codes: 0 done; 1 an input or setting was refused, or the run failed; 2 a wrong argument; "
    "3 another run holds the folder; 4 no such results, table or id.",
)
@click.version_option(package_name="dbt-ebb")
def main() -> None:
    """Who is about to leave, why, and how far to trust that. Start with `ebb demo`."""


@main.command()
@set_option
@out_option(DEMO_FOLDER)
@verbose_option
def demo(assignments: tuple[str, ...], out: Path, verbose: bool) -> None:
    """Score synthetic networks and subscribers, and write the dashboard."""
    score(out, settings=gather(None, assignments, {}), target="demo", verbose=verbose)
    say(f"All of this is synthetic data. The dashboard is {write_dashboard(out)}")
    suggest(out, "ebb explain network ID")
    say("For your own data:  ebb run --help")


@main.command()
@input_options
@click.option("--members/--no-members", default=None, help="Score members too. This stores their ids.")
@click.option("--attach", type=FILE, multiple=True, help="A DuckDB file to read from, as <its name>.<schema>.<table>.")
@click.option("--as-of", metavar="DATE", help="Use only months that end before this day. [default: after the last row]")
@click.option("--settings", "file", type=FILE, help="A YAML file of ebb_ vars, as dbt's --vars takes them.")
@set_option
@click.option("--select", metavar="SELECTOR", multiple=True, help="Build only these dbt models: +network_health.")
@click.option("--exclude", metavar="SELECTOR", multiple=True, help="Leave these dbt models as they are.")
@click.option("--full-refresh", is_flag=True, help="Read every month of the inputs again, not just the recent ones.")
@click.option("--spark", metavar="MASTER", help="Run on Spark, not DuckDB: 'local[*]', spark://host:7077 or yarn.")
@click.option("--spark-conf", metavar="NAME=VALUE", multiple=True, help="A Spark setting. May be repeated.")
@out_option(RUN_FOLDER)
@verbose_option
def run(
    attach: tuple[Path, ...],
    file: Path | None,
    assignments: tuple[str, ...],
    select: tuple[str, ...],
    exclude: tuple[str, ...],
    full_refresh: bool,
    spark: str | None,
    spark_conf: tuple[str, ...],
    out: Path,
    verbose: bool,
    **flags: str | None,
) -> None:
    """Score your own events, calls or both, into OUT/ebb.duckdb.

    A PLACE is a CSV or Parquet file, a quoted glob, or a table in an attached database. Running again on the same
    folder refreshes it, and on DuckDB a run that fails replaces nothing.

    \b
      ebb run --events posts.csv --set min_mau=10
      ebb run --calls 'calls/*.parquet' --churn leavers.csv
    """
    settings = gather(file, assignments, flags)
    if not settings.keys() & {"ebb_events", "ebb_calls"}:
        raise click.UsageError("Give --events, --calls or both. To try ebb without data, run `ebb demo`.")
    if attach if spark else spark_conf:
        raise click.UsageError("--attach is for runs without --spark, and --spark-conf for runs with it.")
    engine: dict[str, Any] = {"attach": attach}
    if spark:
        engine = {"target": "spark", "spark": spark_settings(spark, spark_conf, out)}
    score(out, settings=settings, select=select, exclude=exclude, full_refresh=full_refresh, verbose=verbose, **engine)
    suggest(out, "ebb report", f"ebb explain {'network' if 'ebb_events' in settings else 'subscriber'} ID")


@main.command()
@results_option
def report(out: Path) -> None:
    """Write the dashboard, one file that works offline, to OUT/report.html."""
    say(str(write_dashboard(out)))


@main.command()
@click.argument("population", type=click.Choice(["network", "subscriber"]))
@click.argument("unit_id", metavar="ID")
@results_option
def explain(population: str, unit_id: str, out: Path) -> None:
    """Show one network's or subscriber's latest risk, and why."""
    with open_results(database_in(out)) as results:
        (explain_network if population == "network" else explain_subscriber)(results, unit_id)


@main.command()
@click.argument("table")
@click.argument("file", type=click.Path(dir_okay=False, resolve_path=True, path_type=Path))
@click.option("--latest", is_flag=True, help="Only the latest month, with the most urgent rows first.")
@results_option
def export(table: str, file: Path, latest: bool, out: Path) -> None:
    """Write a public table, such as network_risk, to a .csv or .parquet FILE.

    In CSV, text that a spreadsheet would run as a formula gets an apostrophe in front. Parquet is always exact.
    """
    with open_results(database_in(out)) as results:
        export_table(results, table, file, latest)


def score(out: Path, **request: Any) -> None:
    from ebb.command.project import Request, run_dbt
    from ebb.command.publish import draft_of

    with draft_of(out) as draft:
        notices = run_dbt(Request(**request), draft)
    with open_results(database_in(out)) as results:
        print_summary(results)
    say()
    for notice in notices:
        say(f"Note: {notice}", "yellow")
    say(f"The tables are in {database_in(out)}")


def write_dashboard(out: Path) -> Path:
    from ebb.dashboard import write_report

    try:
        write_report(database_in(out), out / "report.html")
    except OSError as error:
        raise Failed(f"Could not write the dashboard: {error}") from None
    return out / "report.html"


def suggest(out: Path, *commands: str) -> None:
    option = "" if out == Path(RUN_FOLDER).resolve() else f" --out {shlex.quote(os.path.relpath(out))}"
    for command in commands:
        say(f"Next:  {command}{option}")
