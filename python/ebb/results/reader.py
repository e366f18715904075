"""Queries the public tables of an output folder's database."""

import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any

import duckdb

type Row = dict[str, Any]


class Results:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        connection.execute("set enable_progress_bar = false")
        self.connection = connection
        self.tables = [name for (name,) in connection.execute("show tables").fetchall()]

    def has(self, *tables: str) -> bool:
        return set(tables) <= set(self.tables)

    def columns(self, table: str) -> list[str]:
        return self.connection.sql(f"from {quoted(table)}").columns

    def rows(self, query: str, **values: Any) -> list[Row]:
        cursor = self.connection.execute(query, values)
        names = [name for name, *_ in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def first(self, query: str, **values: Any) -> Row:
        """The first row, or an empty one."""
        return next(iter(self.rows(query, **values)), {})

    def choose(self, name: str, **columns: list[str]) -> None:
        """Lets later queries join to some ids, as the table `name`."""
        import pyarrow as pa

        self.connection.register(name, pa.table({key: pa.array(ids, pa.string()) for key, ids in columns.items()}))

    def latest_month(self, table: str) -> date | None:
        """None for a table that is empty or was not built."""
        if not self.has(table):
            return None
        return self.first(f"select max(score_month) as month from {quoted(table)}")["month"]

    def run(self, table: str | None = None) -> Row:
        """The run that last built a table, or the last run of all. `settings` has their names without the prefix."""
        if not self.has("runs", "run_outputs"):
            return {"settings": {}}
        run = self.first(
            """from runs order by run_id in (select run_id from run_outputs where relation = $table) desc,
            started_at desc, run_id limit 1""",
            table=table,
        )
        settings = json.loads(run.get("settings") or "{}")
        return run | {"settings": {name.removeprefix("ebb_"): value for name, value in settings.items()}}


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def grouped(rows: Iterable[Row], column: str) -> defaultdict[Any, list[Row]]:
    """The rows, in order, under their value in a column."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return groups
