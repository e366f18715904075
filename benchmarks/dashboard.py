"""The dashboard of the demo's tables, inflated to a large customer's size: `python -m benchmarks.dashboard FOLDER`."""

import shutil
import time
from pathlib import Path

import click
import duckdb
from playwright.sync_api import sync_playwright

from benchmarks.timing import race
from ebb.dashboard import write_report

# Each table that the dashboard reads ids from, directly or through a view, with its columns of ids.
NETWORK_TABLES = {
    "network_risk": ["network_id", "name"],
    "network_health": ["network_id"],
    "network_feature_health": ["network_id"],
    "network_levers": ["network_id"],
    "main_ebb_internal.feature_windows": ["network_id"],
}
SUBSCRIBER_TABLES = {
    "subscriber_risk": ["subscriber_id"],
    "subscriber_outcomes": ["subscriber_id"],
    "subscriber_energy": ["subscriber_id"],
    "subscriber_influences": ["subscriber_id", "churner_id", "via_id"],
    "call_edges": ["subscriber_a", "subscriber_b"],
}


def inflate(connection: duckdb.DuckDBPyConnection, networks: int, subscribers: int) -> None:
    """Copies everyone under new ids until the latest month has at least so many."""
    for tables, wanted in ((NETWORK_TABLES, networks), (SUBSCRIBER_TABLES, subscribers)):
        risk = next(iter(tables))
        latest = f"select count(*) from {risk} group by score_month order by score_month desc"
        copies = -(-wanted // connection.sql(latest).fetchall()[0][0])
        for table, ids in tables.items():
            changes = [f"{column} || '-' || copy as {column}" for column in ids]
            if table == "subscriber_risk":
                changes.append(f"(contact_rank - 1) * {copies} + copy + 1 as contact_rank")
            connection.execute(
                f"""create or replace table {table} as
                select * exclude (copy) replace ({", ".join(changes)}) from {table}, range({copies}) as copies(copy)"""
            )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """FOLDER is the output of `ebb demo`. The large database and its report are left in FOLDER/large."""
    large = folder.resolve() / "large"
    large.mkdir(exist_ok=True)
    database, report = large / "ebb.duckdb", large / "report.html"
    shutil.copy(folder / "ebb.duckdb", database)
    with duckdb.connect(database) as connection:
        inflate(connection, networks=50_000, subscribers=465_000)
    writing = race({"write": lambda: write_report(database, report)})["write"]
    click.echo(f"{report.stat().st_size / 1e6:.1f} MB, written in {writing.seconds:.1f} s")

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started = time.perf_counter()
        page.goto(report.as_uri())
        opened = time.perf_counter()
        page.locator(".short tbody a").first.click()
        page.locator("#detail .chart svg").first.wait_for()
        click.echo(f"Opened in {opened - started:.1f} s; the first chart took {time.perf_counter() - opened:.1f} s")


if __name__ == "__main__":
    main()
