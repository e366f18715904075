"""Runs the dbt project against one DuckDB file, or on Spark."""

import contextlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from ebb.command.errors import Failed
from ebb.command.overheads import cut_overheads
from ebb.command.progress import stage_display
from ebb.command.settings import quoted
from ebb.command.spark import check_engine, link_results, schema_for

MESSAGE = re.compile(r"\bebb: (.+)")

# These change from run to run, and a change in dbt's vars makes it parse the whole project again. One in the
# environment reaches only the models that read it.
DATES = ("ebb_as_of", "ebb_republish")


@dataclass(frozen=True)
class Request:
    """What to run. Settings are dbt vars, with their prefix."""

    settings: Mapping[str, Any]
    target: str = "dev"
    select: Sequence[str] = ()
    exclude: Sequence[str] = ()
    attach: Mapping[str, Path] = field(default_factory=dict)
    spark: Mapping[str, str] = field(default_factory=dict)
    full_refresh: bool = False
    verbose: bool = False

    @property
    def removes_people(self) -> bool:
        """Whether ids that were stored may have to leave the folder altogether."""
        erased, members, drop_history = (
            str(self.settings.get(f"ebb_{name}")).lower() for name in ("erased", "members", "drop_history")
        )
        return erased != "none" or members == "false" or drop_history == "true"


def project_folder() -> Path:
    """The checkout that this file is in or, failing that, the wheel's copy of the project."""
    packages = Path(__file__).resolve().parents[2]
    return packages.parent if packages.name == "python" else packages / "ebb_dbt_project"


def as_plain_text(value: Any) -> Any:
    """dbt renders text in vars and profiles as Jinja, so text with a brace goes in as a Jinja string."""
    if isinstance(value, str) and "{" in value:
        return "{{ " + json.dumps(value, ensure_ascii=False) + " }}"
    return value


def example_target(name: str) -> dict[str, Any]:
    return yaml.safe_load((project_folder() / "profiles.yml.example").read_bytes())["ebb"]["outputs"][name]


def write_profile(request: Request, database: Path) -> None:
    """The example profile's target, pointed at the database or the cluster."""
    output = example_target(request.target)
    if request.spark:
        output["schema"] = schema_for(database)
        output["server_side_parameters"] |= {name: as_plain_text(value) for name, value in request.spark.items()}
    else:
        del output["module_paths"]
        output["path"] = as_plain_text(str(database))
        output["attach"] = [
            {"path": as_plain_text(str(path)), "alias": as_plain_text(quoted(name)), "read_only": True}
            for name, path in request.attach.items()
        ]
        if "#" in str(database):
            # dbt-duckdb reads `path` as a URL, which ends at that sign. It takes an attached file as it is.
            output["attach"].append({"path": output["path"], "alias": database.stem})
            output |= {"path": ":memory:", "database": database.stem}
            output["config_options"]["temp_directory"] = as_plain_text(f"{database}.tmp")
    profile = {"ebb": {"target": request.target, "outputs": {request.target: output}}}
    (database.parent / "profiles.yml").write_text(yaml.safe_dump(profile))


@contextlib.contextmanager
def own_environment(request: Request) -> Iterator[None]:
    """Shields dbt from the DBT_ variables and .env files of other projects, which would override ebb's options."""
    before = dict(os.environ)
    for name in before:
        if name.startswith("DBT_"):
            del os.environ[name]
    os.environ["PYTHON_DOTENV_DISABLED"] = "true"
    os.environ.update({name.upper(): str(request.settings[name]) for name in DATES if name in request.settings})
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def dbt_arguments(request: Request, work: Path) -> list[str]:
    variables = {
        name: f"{{{{ env_var('{name.upper()}') }}}}" if name in DATES else as_plain_text(value)
        for name, value in request.settings.items()
    }
    # No selection may skip an erasure.
    erasure = ["+erased_ids"] if request.select and request.removes_people else []
    return [
        *("run", "--fail-fast", "--no-write-json", "--no-empty", "--no-send-anonymous-usage-stats"),
        *("--log-level", "info" if request.verbose else "none", "--log-level-file", "info"),
        *("--project-dir", str(project_folder()), "--profiles-dir", str(work), "--target", request.target),
        *("--target-path", str(work / "target"), "--log-path", str(work)),
        *("--vars", yaml.safe_dump(variables)),
        *(word for selector in [*request.select, *erasure] for word in ("--select", selector)),
        *(word for selector in request.exclude for word in ("--exclude", selector)),
        *(["--full-refresh"] if request.full_refresh else []),
    ]


def run_dbt(request: Request, database: Path) -> list[str]:
    """Builds the models into the database, keeping dbt's own files beside it. Returns the run's notices."""
    notices: list[str] = []

    def keep_notice(event: Any) -> None:
        if event.info.name == "JinjaLogInfo":
            notices.extend(MESSAGE.findall(event.info.msg))

    check_engine(database, on_spark=bool(request.spark))
    write_profile(request, database)
    # dbt moves to the project's folder, and keeps the database locked after it returns.
    with stage_display(shown=not request.verbose) as show_stage, contextlib.chdir(Path.cwd()), own_environment(request):
        cut_overheads()
        from dbt.adapters.duckdb.connections import DuckDBConnectionManager
        from dbt.cli.main import dbtRunner

        try:
            runner = dbtRunner(callbacks=[keep_notice, show_stage])
            outcome: Any = runner.invoke(dbt_arguments(request, database.parent))
        finally:
            DuckDBConnectionManager.close_all_connections()
    if not outcome.success:
        raise Failed(explain_failure(outcome, request, log=database.parent / "dbt.log"))
    if not outcome.result.results:
        raise Failed("--select and --exclude leave no model that these inputs switch on.")
    if request.spark:
        from ebb.spark.results import parquet_folders

        link_results(database, parquet_folders(schema_for(database)))
    return list(dict.fromkeys(notices))


def explain_failure(outcome: Any, request: Request, log: Path) -> str:
    """ebb's own message where there is one, and otherwise dbt's."""
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    errors = [outcome.exception] if outcome.exception else [r.message for r in outcome.result if r.status == "error"]
    text = "\n".join(map(str, errors))
    state = "Some tables may be new or missing until a run succeeds" if request.spark else "Nothing was replaced"
    if messages := "\n".join(dict.fromkeys(MESSAGE.findall(text))):
        return messages + ("\nTo set ebb_NAME, add --set NAME='VALUE'." if "set ebb_" in messages.lower() else "")
    return f"{text}\n{state}. dbt's log is {log}."
