"""Runs ebb inside the test process, which saves importing dbt for every run, and reads what it built."""

import contextlib
import json
from pathlib import Path

import duckdb
import pandas as pd
from click.testing import CliRunner

from ebb.command.main import main
from ebb.command.overheads import cut_overheads

PROJECT = Path(__file__).resolve().parents[1]
INTERNAL = "main_ebb_internal"

cut_overheads()


class Results:
    """An output folder of the command."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.database = self.folder / "ebb.duckdb"

    def query(self, sql):
        """A query's rows as a DataFrame. Public, internal and demo relations all go by their bare names."""
        with duckdb.connect(self.database, read_only=True) as connection:
            schemas = connection.sql("select distinct table_schema from information_schema.tables").fetchall()
            connection.execute(f"set search_path = '{','.join(name for (name,) in schemas)}'")
            return connection.sql(sql).df()

    def __getitem__(self, relation):
        return self.query(f"select * from {relation} order by all")

    @property
    def output(self):
        """What the run printed."""
        return (self.folder / "output.txt").read_text()

    @property
    def computed_relations(self):
        """The public relations, without the logs of runs."""
        public = self.query("select table_name from information_schema.tables where table_schema = 'main'").table_name
        return sorted(name for name in public if not name.startswith("run") and not name.endswith("_published"))


def assert_same_results(actual, expected):
    """Every computed public relation is the same, bit for bit."""
    assert actual.computed_relations == expected.computed_relations
    for relation in expected.computed_relations:
        pd.testing.assert_frame_equal(actual[relation], expected[relation], check_exact=True, obj=relation)


def ebb(*arguments):
    """The command's outcome: `exit_code` and `output`."""
    with contextlib.chdir(Path.cwd()):
        return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


def as_closed_log(settings):
    """Calls with no roster are taken for a closed log, unless `customers` is given. None leaves it unset."""
    if "calls" in settings and "subscribers" not in settings:
        settings = {"customers": "everyone"} | settings
    return {name: value for name, value in settings.items() if name != "customers" or value is not None}


def run_arguments(select=(), **settings):
    """`ebb run`'s arguments for some inputs and settings, named without their prefix."""
    arguments = [word for selector in select for word in ("--select", selector)]
    for name, value in as_closed_log(settings).items():
        if isinstance(value, Path):
            arguments += [f"--{name}", value]
        else:
            arguments += ["--set", f"{name}={value if isinstance(value, str) else json.dumps(value)}"]
    return arguments


def score(out, command="run", **settings):
    """The results of a run that must succeed."""
    outcome = ebb(command, "--out", out, *run_arguments(**settings))
    assert outcome.exit_code == 0, outcome.output
    (Path(out) / "output.txt").write_text(outcome.output)
    return Results(out)


def refusal(out, command="run", **settings):
    """The message of a run that must fail."""
    outcome = ebb(command, "--out", out, *run_arguments(**settings))
    assert outcome.exit_code != 0, outcome.output
    assert "Traceback" not in outcome.output
    return outcome.output


def dbt(folder, *arguments, project=PROJECT, **settings):
    """The result of plain dbt with the example profile, with its databases and files in the folder."""
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager
    from dbt.cli.main import dbtRunner

    folder = Path(folder)
    profile = (PROJECT / "profiles.yml.example").read_text().replace("path: ", f"path: {folder}/")
    (folder / "profiles.yml").write_text(profile)
    places = {"project-dir": project, "profiles-dir": folder, "target-path": folder / "target", "log-path": folder}
    options = [word for name, place in places.items() for word in (f"--{name}", str(place))]
    variables = json.dumps({f"ebb_{name}": value for name, value in as_closed_log(settings).items()}, default=str)
    try:
        with contextlib.chdir(Path.cwd()):
            return dbtRunner().invoke([*arguments, *options, "--vars", variables])
    finally:
        DuckDBConnectionManager.close_all_connections()
