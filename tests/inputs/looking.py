"""Reads files as the dbt project does, with its own macros, but without starting dbt."""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import duckdb
import jinja2
import yaml

from ebb.inputs.files import files_table
from ebb.inputs.rules import literal, refusal

PROJECT = Path(__file__).parents[2]
HEADER = "network_id,user_id,occurred_at,event_type"


@cache
def definitions():
    models = yaml.safe_load((PROJECT / "models/staging/_definitions.yml").read_text())["models"]
    return next(model for model in models if model["name"] == "input_files")["config"]["meta"]


@cache
def template():
    source = (PROJECT / "macros/inputs/files.sql").read_text()
    return jinja2.Environment(extensions=["jinja2.ext.do"]).from_string(source)


def stop(message):
    raise refusal(message)


@dataclass
class Project:
    """One database, whose input_files lasts from one look to the next."""

    session: duckdb.DuckDBPyConnection = field(
        default_factory=lambda: duckdb.connect(config={"autoinstall_known_extensions": False})
    )

    def look(self, *places, input="events", **options):
        given = json.dumps({input: {"places": list(map(str, places)), **options}})
        table = files_table(self.session, self.session.sql(f"select {literal(given)}"), "input_files", definitions())
        self.session.execute(f"create or replace table input_files as {table.sql_query()}")
        stored = self.session.sql("from input_files")
        return [dict(zip(stored.columns, row, strict=True)) for row in stored.fetchall()]

    def read(self, *places, input="events", select=None, **options):
        """The sorted rows, as text. `select` names some of ebb's columns, or `file`."""
        files = [file for file in self.look(*places, input=input, **options) if not file["duplicate_of"]]
        parts, rows = [], []
        with self.session.cursor() as cursor:

            def run_query(query):
                found = cursor.execute(query).fetchall()
                return SimpleNamespace(rows=found, columns=[SimpleNamespace(values=lambda: [row[0] for row in found])])

            context = {"return": parts.extend, "fromjson": json.loads, "run_query": run_query}
            ebb = SimpleNamespace(reads_rows=lambda: True, stop=stop)
            macros = template().make_module(context | {"ebb": ebb, "target": {"type": "duckdb"}})
            macros.file_parts(input, files)
            for part in parts:
                sql = {name: column["sql"] for name, column in part["columns"].items()}
                names = select.split() if select else list(sql)
                sql["file"] = f"[{', '.join(map(literal, part['files']))}][cast(file_index as integer) + 1]"
                texts = ", ".join(f"cast({sql.get(name, 'null')} as text)" for name in names)
                rows += cursor.execute(f"select {texts} from {part['relation']}").fetchall()
            macros.check_lines([input])
        return sorted(rows, key=str)


def read(*places, **options):
    return Project().read(*places, **options)


def readings(*places, column, field, **options):
    """Each file's date format or decimal mark for a column."""
    return {Path(f["file"]).name: json.loads(f["columns"])[column][field] for f in Project().look(*places, **options)}


def write(path, *lines, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(f"{line}\n" for line in lines).encode(encoding))
    return path
