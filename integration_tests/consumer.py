"""Runs a copy of this folder's project, with ebb installed from a git repository of the working tree."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import yaml

from feeds import export
from harness import PROJECT, Results


class Consumer(Results):
    """The project and its warehouse, after `dbt deps`."""

    def __init__(self, folder):
        super().__init__(folder)
        self.database = self.folder / "warehouse.duckdb"
        self.project = self.folder / "retention"
        shutil.copytree(Path(__file__).parent, self.project, ignore=shutil.ignore_patterns("*.py", "__pycache__"))
        self.environment = os.environ | {
            "EBB_GIT_URL": repository_in(self.folder / "ebb").as_uri(),
            "EBB_REVISION": "release",
            "WAREHOUSE": str(self.database),
            # `dbt deps` installs no Python: this stands for `pip install` of the same revision.
            "PYTHONPATH": str(PROJECT / "python"),
        }
        self.dbt("deps")

    def load(self, now, since=0):
        """Fills the sources as a loader would have by month `now`, and returns the same inputs for `ebb run`."""
        inputs = export(self.folder, now, since)
        self.execute("create schema if not exists raw")
        for name in ("events", "calls"):
            self.execute(f"create or replace table raw.{name} as from read_parquet(?)", str(inputs[name]))
        self.configure(vars={"ebb_as_of": inputs["as_of"]})
        return inputs

    def execute(self, sql, *parameters):
        with duckdb.connect(self.database) as connection:
            connection.execute(sql, parameters)

    def configure(self, **sections):
        """Updates sections of dbt_project.yml. None removes an entry."""
        file = self.project / "dbt_project.yml"
        project = yaml.safe_load(file.read_bytes())
        for name, entries in sections.items():
            merged = project.get(name, {}) | entries
            project[name] = {key: value for key, value in merged.items() if value is not None}
        file.write_text(yaml.safe_dump(project))

    def add(self, path, text):
        (self.project / path).parent.mkdir(exist_ok=True)
        (self.project / path).write_text(text)

    def dbt(self, *arguments, succeeds=True, warns=False):
        """What dbt printed. A warning counts as a failure, unless one is expected."""
        command = [Path(sys.executable).with_name("dbt"), *arguments, *([] if warns else ["--warn-error"])]
        done = subprocess.run(command, cwd=self.project, env=self.environment, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stdout[-6000:] + done.stderr
        return done.stdout

    def artifact(self, name):
        return json.loads((self.project / "target" / f"{name}.json").read_bytes())

    @property
    def relations(self):
        return set(self.query("select table_schema || '.' || table_name as name from information_schema.tables").name)


def repository_in(folder):
    """A git repository with the working tree, less what git ignores, on the branch `release`."""
    subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch", "release", folder], check=True)
    git = ["git", "--git-dir", folder, "--work-tree", PROJECT, "-c", "user.name=test", "-c", "user.email=test@invalid"]
    for command in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message", "The working tree"]):
        subprocess.run([*git, *command], cwd=PROJECT, check=True)
    return folder
