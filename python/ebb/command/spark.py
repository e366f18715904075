"""`ebb run --spark`: the warehouse is in the output folder, whose DuckDB file holds only views of it."""

import glob
import os
import secrets
import shutil
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import click
import duckdb

from ebb.command.errors import Failed
from ebb.command.settings import quoted

WAREHOUSE = "spark"


def spark_settings(master: str, assignments: tuple[str, ...], out: Path) -> dict[str, str]:
    """The session's settings: those that keep its files in the output folder, and then the user's."""
    if not find_spec("pyspark") or not find_spec("dbt.adapters.spark"):
        raise Failed("--spark needs PySpark and dbt-spark. Install ebb again with its `spark` extra.")
    if not shutil.which("java") and "JAVA_HOME" not in os.environ:
        raise Failed("--spark needs Java 17 or later, and there is no java on the PATH. Install it, or set JAVA_HOME.")
    settings = {
        "spark.master": master,
        "spark.sql.warehouse.dir": str(out / WAREHOUSE),
        "spark.hadoop.javax.jdo.option.ConnectionURL": f"jdbc:derby:{out / WAREHOUSE / 'metastore'};create=true",
        # Derby would write its log into the project's folder.
        "spark.driver.defaultJavaOptions": "-Dderby.stream.error.method=java.io.OutputStream.nullOutputStream",
    }
    for text in assignments:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.UsageError(f"--spark-conf {text} has no value. Write NAME=VALUE, as in spark.driver.memory=8g.")
        settings[name] = value
    return settings


def check_engine(database: Path, on_spark: bool) -> None:
    """Each engine keeps its own history, so one must not write over the other's results."""
    if not database.exists():
        return
    with duckdb.connect(database) as connection:
        kinds = connection.sql("select table_type from information_schema.tables where table_name = 'runs'").fetchall()
    if kinds and (kinds == [("VIEW",)]) != on_spark:
        engine, remedy = ("DuckDB", "Leave out") if on_spark else ("Spark", "Add")
        raise Failed(f"This folder holds the results of a run on {engine}. {remedy} --spark, or choose another --out.")


def schema_for(draft: Path) -> str:
    """The output folder's own schema, so that two folders never meet in a shared metastore."""
    record = draft.parents[1] / WAREHOUSE / "schema.txt"
    if not record.exists():
        record.parent.mkdir(exist_ok=True)
        # Results of stored format 1 are all in the one schema.
        record.write_text("ebb" if draft.exists() else f"ebb_{secrets.token_hex(4)}")
    return record.read_text().strip()


def link_results(database: Path, folders: Mapping[str, str]) -> None:
    """Gives the database a view of each public relation's Parquet files, so that reading them needs no Spark."""
    with duckdb.connect(database) as connection:
        for (name,) in connection.sql("show tables").fetchall():
            if name.startswith("member_") and name not in folders:
                connection.execute(f"drop view if exists {quoted(name)}")
        for name, folder in folders.items():
            if urlsplit(folder).scheme != "file":
                raise Failed(f"The run is done, but report, explain and export cannot read its tables at {folder}.")
            files = f"{glob.escape(folder.removeprefix('file:'))}/*.parquet"
            connection.read_parquet(files, hive_partitioning=False).create_view(name)
