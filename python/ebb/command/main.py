"""The command's arguments. Each subcommand imports only what it needs, so that reading results never waits for dbt."""

from pathlib import Path
from typing import Any

import click

from ebb.command.explain import explain
from ebb.command.export import export
from ebb.command.importing import import_export
from ebb.command.results import DEMO_FOLDER, RUN_FOLDER, report, write_dashboard
from ebb.command.scoring import FILE, Command, out_option, score, set_option, suggest, verbose_option
from ebb.command.settings import INPUTS, gather, name_attachments, with_attachments
from ebb.command.spark import spark_settings
from ebb.command.terminal import say


def input_options(command: Command) -> Command:
    for name, meaning in reversed(INPUTS.items()):
        command = click.option(f"--{name}", metavar="PLACE", help=meaning)(command)
    return command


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
@click.option("--members/--no-members", default=None, help="Score members and store their ids, or delete those.")
@click.option("--attach", type=FILE, multiple=True, help="A DuckDB file to read from, as <its name>.<schema>.<table>.")
@click.option("--as-of", metavar="DATE", help="Use only months that end before this day. [default: after the last row]")
@click.option("--republish", metavar="MONTH", help="Publish one score month again, such as 2026-01, and keep a record.")
@click.option("--settings", "file", type=FILE, help="A YAML file of ebb_ vars, as dbt's --vars takes them.")
@set_option
@click.option("--select", metavar="SELECTOR", multiple=True, help="Build only these dbt models: +network_health.")
@click.option("--exclude", metavar="SELECTOR", multiple=True, help="Leave these dbt models as they are.")
@click.option("--full-refresh", is_flag=True, help="Count every month of the inputs again, changed or not.")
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
    **flags: str | bool | None,
) -> None:
    """Score your own events, calls or both, into OUT/ebb.duckdb.

    A PLACE is a file, a folder, a quoted glob, a URL or a table in an attached database. Running again on the same
    folder refreshes it, and on DuckDB a run that fails replaces nothing. To stop using a list, say so: --churn none.

    \b
      ebb run --events posts.csv --members
      ebb run --calls 'calls/*.parquet' --churn leavers.csv --subscribers roster.csv
    """
    settings = gather(file, assignments, flags)
    if not settings.keys() & {"ebb_events", "ebb_calls"}:
        raise click.UsageError("Give --events, --calls or both. To try ebb without data, run `ebb demo`.")
    if attach if spark else spark_conf:
        raise click.UsageError("--attach is for runs without --spark, and --spark-conf for runs with it.")
    if spark:
        engine: dict[str, Any] = {"target": "spark", "spark": spark_settings(spark, spark_conf, out)}
    else:
        engine = {"attach": name_attachments(attach)}
        settings = with_attachments(settings, engine["attach"])
    score(out, settings=settings, select=select, exclude=exclude, full_refresh=full_refresh, verbose=verbose, **engine)
    suggest(out, "ebb report", f"ebb explain {'network' if 'ebb_events' in settings else 'subscriber'} ID")


for command in (import_export, report, explain, export):
    main.add_command(command)
