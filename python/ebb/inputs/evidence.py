"""The date order and decimal mark of a column: declared, or shown by a value that can be read in only one way."""

import re
from collections.abc import Callable

from ebb.inputs.columns import Column
from ebb.inputs.rules import Rules

# The name of the first of some patterns that any value of a column fits. It may read the whole file.
type Search = Callable[[Column, dict[str, str]], str | None]

YEAR_LAST = re.compile(r"\d{1,2}[-/.]\d{1,2}[-/.]\d{4}")
DOUBTFUL_FORMATS = ("%Y%m", "spreadsheet")


def settle(column: Column, patterns: dict[str, str], search: Search) -> str | None:
    """A later value that disagrees stops the run, so it does not matter which is met first."""
    shown = (name for value in column.values for name, pattern in patterns.items() if re.fullmatch(pattern, value))
    return next(shown, None) or search(column, patterns)


def date_order(column: Column, rules: Rules, search: Search) -> str | None:
    is_open = any(map(YEAR_LAST.match, column.values))
    return settle(column, rules.evidence["date_order"], search) if is_open else None


def date_format(file: str, column: Column, rules: Rules, search: Search) -> str | None:
    """With none, only dates that cannot be mistaken are read."""
    if rules.date_format or column.kind in ("instant", "clock"):
        return rules.date_format
    for name, pattern in rules.evidence["compact_date"].items():
        fitting = [value for value in column.values if re.fullmatch(pattern, value)]
        if 2 * len(fitting) > len(column.values):
            if name in DOUBTFUL_FORMATS:
                raise rules.fault(
                    file,
                    f"has ambiguous dates in {column.name}, such as {fitting[0]}. "
                    f"Set {rules.setting('date_format')} to {name}, or to epoch_seconds if they count seconds.",
                )
            return name
    return date_order(column, rules, search)


def decimal_mark(column: Column, delimiter: str | None, rules: Rules, search: Search) -> str | None:
    """Semicolons between fields hint at decimal commas, so there 1.234 needs evidence too."""
    if rules.decimal_mark or column.kind != "text":
        return rules.decimal_mark or "point"
    if delimiter != ";" and not any("," in value for value in column.values):
        return "point"
    return settle(column, rules.evidence["decimal_mark"], search)
