"""What networks, members and subscribers have in common: a risk table, its latest month and an order of urgency."""

from functools import cached_property
from typing import Any, ClassVar

from ebb.results.reader import Results, Row
from ebb.results.verdicts import plain_verdict
from ebb.results.words import shift

OUTDATED = (
    "An earlier version of ebb scored these {}s. Repeat the `ebb run` that made them, on the same folder: it keeps "
    "their history. `ebb export` reads them as they are."
)
BASES = {
    "prior": "None of your own outcomes is known yet, so the chances rest on ebb's built-in starting model.",
    "blend": "Few of your own outcomes are known yet, so the chances still lean on ebb's built-in starting model.",
}


class Outdated(Exception):
    """All of the scores are in the layout of an earlier version."""


def most_urgent_first(columns: list[str]) -> list[str]:
    """The order of a month's rows in a table with these columns. The models' own ranks come before all else."""
    rules = {"watch_rank": "", "contact_rank": "", "churn_probability": " desc", "mau": " desc"}
    return [f"{column}{direction} nulls last" for column, direction in rules.items() if column in columns]


class Population:
    """The latest month's scores. Queries may read its rows as `latest`, and the month as `$month`."""

    name: ClassVar[str]
    key: ClassVar[str]
    # A table that is built on the way to the risk table, and a column that stored format 1 does not have.
    earlier_table: ClassVar[str]
    newest_column: ClassVar[str]

    def __init__(self, results: Results) -> None:
        self.results = results
        self.table = f"{self.name}_risk"
        self.run = results.run(self.table)
        self.settings = self.run["settings"]
        self.is_in_use = results.has(self.table) or results.has(self.earlier_table)
        self.is_outdated = results.has(self.table) and self.newest_column not in results.columns(self.table)
        # Why there is nothing to show, if so.
        self.obstacle = ""
        if not results.has(self.table):
            self.obstacle = f"These results have no {self.table}: the run did not build it."
        elif self.is_outdated:
            self.obstacle = OUTDATED.format(self.name)
        elif month := results.latest_month(self.table):
            self.month, self.last_month = month, shift(month, -1)
        else:
            self.obstacle = f"No {self.name} can be scored yet: the data does not cover enough whole months."

    def rows(self, query: str, **values: Any) -> list[Row]:
        latest = f"with latest as not materialized (from {self.table} where score_month = $month)"
        return self.results.rows(f"{latest} from ({query})", month=self.month, **values)

    @property
    def urgency(self) -> str:
        return ", ".join([*most_urgent_first(self.results.columns(self.table)), self.key])

    @property
    def noun(self) -> str:
        return self.name

    @cached_property
    def verdict(self) -> Row:
        return plain_verdict(self.results, self.name, self.noun)

    @cached_property
    def totals(self) -> Row:
        raise NotImplementedError

    @property
    def basis(self) -> str:
        """What the chances rest on, unless that is the user's own history."""
        return BASES.get(self.totals.get("basis", ""), "")
