"""Builds the input models alone, with plain dbt, and reads what they hand on."""

import contextlib
import json
import pickle
import re
from pathlib import Path

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from harness import PROJECT, Results

MANIFESTS = {}


class Reading(Results):
    """A run of the input models: its `error` (None on success), its `notices` and its tables."""

    def __init__(
        self, folder, *, command=("run", "--select", "+input_events", "+input_actions", "+input_calls"), **settings
    ):
        super().__init__(folder)
        self.folder.mkdir(exist_ok=True)
        profile = (PROJECT / "profiles.yml.example").read_text().replace("path: ", f"path: {self.folder}/")
        (self.folder / "profiles.yml").write_text(profile)
        self.notices = []
        self.settings = {"drop_history": True} | settings

        # Parsing is most of a small run, and the graph depends only on which halves and lists are given.
        shape = (
            self.folder,
            *(name for name in ("events", "networks", "calls", "churn", "subscribers") if name in settings),
        )
        if shape not in MANIFESTS:
            parsed = self.invoke(["parse"])
            assert parsed.success, parsed.exception
            MANIFESTS[shape] = pickle.dumps(parsed.result)
        outcome = self.invoke([*command, "--fail-fast"], pickle.loads(MANIFESTS[shape]))
        self.error = None if outcome.success else self.message_of(outcome)

    def invoke(self, arguments, manifest=None):
        def listen(event):
            if event.info.name == "JinjaLogInfo":
                self.notices.append(event.info.msg)

        variables = json.dumps(
            {f"ebb_{name}": value for name, value in self.settings.items()}, default=str, ensure_ascii=False
        )
        options = [
            *("--project-dir", str(PROJECT), "--profiles-dir", str(self.folder), "--vars", variables),
            *("--target-path", str(self.folder / "target"), "--log-path", str(self.folder)),
            *("--log-level", "none", "--log-level-file", "none", "--no-write-json"),
        ]
        try:
            with contextlib.chdir(Path.cwd()):
                return dbtRunner(manifest, [listen]).invoke([*arguments, *options])
        finally:
            DuckDBConnectionManager.close_all_connections()

    @staticmethod
    def message_of(outcome):
        text = str(outcome.exception or next(r.message for r in outcome.result if r.status == "error"))
        own = re.search("ebb: (.+)", text)
        return own.group(1) if own else f"Not ebb's own message: {text}"

    def rows(self, model, columns):
        """Sorted rows of a model, as text. An ephemeral one is read through its compiled SQL."""
        assert self.error is None, self.error
        sql = next((self.folder / "target" / "compiled").rglob(f"{model}.sql")).read_text()
        source = f"({sql})" if model in ("input_events", "input_actions", "input_calls") else model
        table = self.query(f"select cast(columns(*) as text) from (select {columns} from {source}) order by all")
        return [tuple(value if isinstance(value, str) else None for value in row) for row in table.to_numpy()]

    def findings(self, input):
        assert self.error is None, self.error
        table = self.query(f"select finding, row_count from input_quality where input = '{input}'")
        return dict(table.to_numpy().tolist())


def write(path, *lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path
