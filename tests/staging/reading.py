"""Builds the staging models and the stored counts alone, with plain dbt, and reads what they hand on."""

import calendar
import contextlib
import datetime
import json
import pickle
import re
from pathlib import Path

from dbt.adapters.duckdb.connections import DuckDBConnectionManager
from dbt.cli.main import dbtRunner

from harness import PROJECT, Results

HEADER = "network_id,user_id,occurred_at,event_type"
COUNTS = (
    "run",
    "--select",
    "+network_flows",
    "+call_flows",
    "+member_flows",
    "+input_churn",
    "+event_months",
    "+call_months",
)
MANIFESTS = {}


class Reading(Results):
    """A run of the staging models: its `error` (None on success), its `notices` and its tables."""

    def __init__(self, folder, *, command=COUNTS, **settings):
        super().__init__(folder)
        self.folder.mkdir(exist_ok=True)
        profile = (PROJECT / "profiles.yml.example").read_text().replace("path: ", f"path: {self.folder}/")
        (self.folder / "profiles.yml").write_text(profile)
        self.notices = []
        self.settings = settings

        # Parsing is much of a small run, and the graph depends only on these.
        shape = tuple(name for name in ("events", "calls", "churn", "members", "phone_region") if name in settings)
        if shape not in MANIFESTS:
            parsed = self.invoke(["parse"])
            assert parsed.success, parsed.exception
            MANIFESTS[shape] = pickle.dumps(parsed.result)
        outcome = self.invoke([*command, "--fail-fast"], pickle.loads(MANIFESTS[shape]))
        self.error = None if outcome.success else self.message_of(outcome)

    def hear(self, event):
        if event.info.name == "JinjaLogInfo":
            self.notices.append(event.info.msg)

    def invoke(self, arguments, manifest=None):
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
                return dbtRunner(manifest, [self.hear]).invoke([*arguments, *options])
        finally:
            DuckDBConnectionManager.close_all_connections()

    @staticmethod
    def message_of(outcome):
        text = str(outcome.exception or next(r.message for r in outcome.result if r.status == "error"))
        own = re.search("ebb: (.+)", text)
        return own.group(1) if own else f"Not ebb's own message: {text}"

    def query(self, sql):
        assert self.error is None, self.error
        return super().query(sql)

    def rows(self, table, columns):
        """Sorted rows of a table, as text."""
        found = self.query(f"select cast(columns(*) as text) from (select {columns} from {table}) order by all")
        return [tuple(value if isinstance(value, str) else None for value in row) for row in found.to_numpy()]

    def findings(self, input):
        table = self.query(f"select finding, row_count from input_quality where input = '{input}'")
        return dict(table.to_numpy().tolist())

    def first_counted(self, input):
        """The first month that this run counted, as its index: 0 for all, and None for none."""
        index = self.query(f"select first_index from feed_plan where input = '{input}'").first_index.item()
        return index if index < 3000 * 12 else None


def write(path, *lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def days(month, rows=200, first=1, last=None, year=2024):
    """Dates spread over some days of a month, the last one included."""
    last = last or calendar.monthrange(year, month)[1]
    return [datetime.date(year, month, last - row % (last - first + 1)) for row in range(rows)]


def events(folder, *months, name="e.csv"):
    return write(folder / name, HEADER, *(f"n,u,{day},post" for month in months for day in month))


def calls(folder, *months):
    return write(folder / "c.csv", "caller,callee,date", *(f"01,02,{day}" for month in months for day in month))
