"""Writes a public table to a file."""

from pathlib import Path

import click

from ebb.command.results import database_in, open_results, require, results_option
from ebb.results import Results

# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe comes first.
FORMULA = r"^(\s*[=+\-@]|[\t\r])"
MOST_URGENT_FIRST = {"contact_rank": "contact_rank", "churn_probability": "churn_probability desc nulls last"}


def export_table(results: Results, table: str, file: Path, latest: bool) -> None:
    require(results, table)
    rows = results.connection.table(quoted(table))
    order = list(map(quoted, rows.columns))
    if latest:
        if "score_month" not in rows.columns:
            raise click.UsageError(f"{table} has no score_month, so --latest does not apply.")
        rows = rows.filter(f"score_month = (select max(score_month) from {quoted(table)})")
        order = [*(rule for column, rule in MOST_URGENT_FIRST.items() if column in rows.columns), *order]
    rows = rows.order(", ".join(order))
    match file.suffix.lower():
        case ".parquet":
            rows.to_parquet(str(file))
        case ".csv":
            columns = [
                rf"regexp_replace({name}, '{FORMULA}', '''\1') as {name}" if kind == "VARCHAR" else name
                for name, kind in zip(map(quoted, rows.columns), map(str, rows.types), strict=True)
            ]
            rows.project(", ".join(columns)).to_csv(str(file))
        case _:
            raise click.BadParameter(f"{file.name} must end in .csv or .parquet.", param_hint="FILE")


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@click.command()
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
