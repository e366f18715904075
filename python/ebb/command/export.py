"""`ebb export`: writes a public table to a file."""

from pathlib import Path

import click
import duckdb

from ebb.command.errors import NotFound
from ebb.command.results import database_in, open_results, results_option
from ebb.results import Results
from ebb.results.population import most_urgent_first
from ebb.results.reader import quoted
from ebb.results.spreadsheets import safe_text_sql


@click.command()
@click.argument("table")
@click.argument("file", type=click.Path(dir_okay=False, resolve_path=True, path_type=Path))
@click.option("--latest", is_flag=True, help="Only the latest month, with the most urgent rows first.")
@results_option
def export(table: str, file: Path, latest: bool, out: Path) -> None:
    """Write a public table, such as contact_list, member_risk or network_risk, to a .csv or .parquet FILE.

    In CSV, text that a spreadsheet would run as a formula gets an apostrophe in front, and an international phone
    number is written as + and its digits. Parquet is always exact.
    """
    if file.suffix.lower() not in (".csv", ".parquet"):
        raise click.BadParameter(f"{file.name} must end in .csv or .parquet.", param_hint="FILE")
    with open_results(database_in(out)) as results:
        export_table(results, table, file, latest)


def export_table(results: Results, table: str, file: Path, latest: bool) -> None:
    if not results.has(table):
        hint = " Members are scored by `ebb run --members`." if table.startswith("member_") else ""
        raise NotFound(f"These results have no table {table!r}.{hint} They have: {', '.join(results.tables)}.")
    rows = results.connection.sql(f"from {quoted(table)}")
    order = list(map(quoted, rows.columns))
    if latest or table == "contact_list":
        if "score_month" not in rows.columns:
            raise click.UsageError(f"{table} has no score_month, so --latest does not apply.")
        rows = rows.filter(
            duckdb.ColumnExpression("score_month") == duckdb.ConstantExpression(results.latest_month(table))
        )
        order = most_urgent_first(rows.columns) + order
    rows = rows.order(", ".join(order))
    if file.suffix.lower() == ".parquet":
        rows.to_parquet(str(file))
    else:
        columns = [
            f"{safe_text_sql(name)} as {name}" if kind == "VARCHAR" else name
            for name, kind in zip(map(quoted, rows.columns), map(str, rows.types), strict=True)
        ]
        rows.project(", ".join(columns)).to_csv(str(file))
