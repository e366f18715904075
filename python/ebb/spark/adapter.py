"""What ebb adds to dbt-spark. dbt finds it through dbt.adapters.ebbspark."""

import os
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from threading import Lock
from typing import Any

import pyarrow as pa
from dbt.adapters.base import PythonJobHelper, available
from dbt.adapters.spark import SparkAdapter, SparkConnectionManager, SparkCredentials
from pyspark.sql import DataFrame, SparkSession

from ebb.spark.checkpoints import checkpoints_for
from ebb.spark.files import delete_folder, folder_in, parquet_view
from ebb.spark.times import java_time_pattern

SESSION_SETTINGS = {
    # The macros convert time zones themselves.
    "spark.sql.session.timeZone": "UTC",
    # A ${name} in a user's text stays text.
    "spark.sql.variable.substitute": "false",
    # Inferring filters takes time that is exponential in a chain of projections.
    "spark.sql.constraintPropagation.enabled": "false",
    # Each task then keeps only its own first rows of a sample, in place of sending all of them to one task.
    "spark.sql.optimizer.windowGroupLimitThreshold": "1000000",
}
INSERT = re.compile(r"\s*insert into (\S+)")

# ebb exchanges only Arrow tables with Spark.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")


@dataclass
class EbbSparkCredentials(SparkCredentials):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.server_side_parameters |= SESSION_SETTINGS
        # Executors import ebb, so by default they run the Python that has it.
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)

    @property
    def type(self) -> str:
        return "ebbspark"


class EbbSparkConnectionManager(SparkConnectionManager):
    TYPE = "ebbspark"


class SessionJob(PythonJobHelper):
    """Runs a compiled Python model in the session that dbt has open."""

    def __init__(self, parsed_model: dict[str, Any], credential: SparkCredentials) -> None:
        self.model = parsed_model
        self.spark = SparkSession.builder.getOrCreate()

    def submit(self, compiled_code: str) -> None:
        with checkpoints_for(self.spark, self.model["schema"], self.model["alias"]):
            exec(compile(compiled_code.lstrip(), self.model["path"], "exec"), {"spark": self.spark, "save": self.save})

    def save(self, rows: DataFrame | pa.Table, relation: str) -> None:
        frame = rows if isinstance(rows, DataFrame) else self.spark.createDataFrame(rows)
        frame.write.saveAsTable(relation, mode="overwrite")


class EbbSparkAdapter(SparkAdapter):
    ConnectionManager = EbbSparkConnectionManager

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.insert_locks: defaultdict[str, Lock] = defaultdict(Lock)

    @property
    def default_python_submission_method(self) -> str:
        return "session"

    @property
    def python_submission_helpers(self) -> dict[str, type[PythonJobHelper]]:
        return {"session": SessionJob}

    def execute(self, sql: str, *arguments: Any, **options: Any) -> Any:
        """Two inserts into one Parquet table share a staging folder, and the first to end deletes it: take turns."""
        insert = INSERT.match(sql)
        with self.insert_locks[insert[1]] if insert else nullcontext():
            return super().execute(sql, *arguments, **options)

    @available
    def insert_rows(self, name: str, rows: Iterable[Iterable[Any]]) -> None:
        """Adds a seed's rows. Each value goes in as text, and is cast to its column's type."""
        table = SparkSession.builder.getOrCreate().table(name)
        cells = [[None if value is None else str(value) for value in row] for row in rows]
        texts = table.sparkSession.createDataFrame(cells, ", ".join(f"`{column}` string" for column in table.columns))
        texts.select([texts[column].cast(kind) for column, kind in table.dtypes]).write.insertInto(name)

    @available
    def table_exists(self, name: str) -> bool:
        return SparkSession.builder.getOrCreate().catalog.tableExists(name)

    @available
    def table_columns(self, schema: str) -> dict[str, list[str]]:
        """The columns of each table in a schema, if there is one of that name. Views are left out."""
        spark = SparkSession.builder.getOrCreate()
        tables = spark.catalog.listTables(schema) if spark.catalog.databaseExists(schema) else []
        names = [table.name for table in tables if table.tableType in ("MANAGED", "EXTERNAL")]
        return {name: spark.table(f"{schema}.{name}").columns for name in names}

    @available
    def discard_table(self, name: str) -> None:
        """Drops a table, and the files of one that was never finished."""
        spark = SparkSession.builder.getOrCreate()
        self.execute(f"drop table if exists {name}")
        delete_folder(spark, folder_in(spark, *name.split(".")))

    @available
    def discard_staged_files(self, name: str) -> None:
        """Spark refuses to create a table in a folder where a killed run left these."""
        spark = SparkSession.builder.getOrCreate()
        delete_folder(spark, folder_in(spark, *name.split(".")) + "/_temporary")

    @available
    def java_time_pattern(self, pattern: str) -> str:
        return java_time_pattern(pattern)

    @available
    def parquet_view(self, patterns: list[str]) -> str | None:
        return parquet_view(SparkSession.builder.getOrCreate(), patterns)
