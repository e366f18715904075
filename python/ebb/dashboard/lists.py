"""The one way to draw a list. Its rows are HTML, which page.js searches, sorts and downloads, and never rewrites."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup, escape

from ebb.dashboard.rendering import address, fitting, fragment
from ebb.results import Row
from ebb.results.spreadsheets import safe_text
from ebb.results.words import Column, in_use, only, plain

MOST_OPTIONS = 100
# No list's share of the file holds more rows than this.
MOST_ROWS = 25_000
LONG, SHORT = 25, 5
SHORT_BYTES = 50_000
# The columns that a list's head keeps.
BRIEF = ("name", "subscriber_id", "network", "trend", "value_at_risk", "churn_probability", "expected_profit", "reason")


@dataclass(frozen=True)
class Pages:
    """The rows whose `key` is among `ids` have a page in a view."""

    view: str = ""
    key: str = ""
    ids: Container[str] = ()


NO_PAGES = Pages()


def short_list(
    name: str, rows: Sequence[Row], columns: Sequence[Column], pages: Pages = NO_PAGES, shown: int = SHORT
) -> Markup:
    """`name` is that of the download. Without rows there is no list."""
    columns = in_use(columns, rows)
    drawn = fitting((draw_row(row, columns, pages) for row in rows), SHORT_BYTES)
    return fragment("list.html", name=name, columns=columns, rows=drawn, shown=shown, held=len(drawn), total=len(rows))


def long_list(
    name: str, rows: Sequence[Row], columns: Sequence[Column], pages: Pages, budget: float, **facts: Any
) -> dict[str, Markup]:
    """A `list` to search and filter, and its `head` for the overview, whose download is the whole list's.

    The facts are the `total` number of rows, the `command` that gives them all, and why an id might be `absent`.
    """
    columns = in_use(columns, rows)
    drawn = fitting((draw_row(row, columns, pages) for row in rows), budget)
    filters = {
        index: options(rows[: len(drawn)], column)
        for index, column in enumerate(columns)
        if column.kind in ("group", "badge")
    }
    brief = in_use(only(columns, *BRIEF), rows[:SHORT])
    head = [draw_row(row, brief, pages) for row in rows[:SHORT]]
    facts["held"] = len(drawn)
    facts["cancelled"] = sum(row.get("status") == "cancelled" for row in rows[: len(drawn)])
    return {
        "list": fragment("list.html", name=name, columns=columns, rows=drawn, shown=LONG, filters=filters, **facts),
        "head": fragment(
            "list.html", name=f"first-{name}", columns=brief, rows=head, shown=SHORT, head_of=name, **facts
        ),
    }


def draw_row(row: Row, columns: Sequence[Column], pages: Pages) -> Markup:
    cells = ["<tr>"]
    for column in columns:
        value = row[column.name]
        text, exact = column.write(value), download_value(value)
        content = escape(text)
        if column.kind == "title" and row.get(pages.key) in pages.ids:
            content = Markup('<a href="#{}">{}</a>').format(address(pages.view, row[pages.key]), text)
        elif column.kind == "badge" and text:
            content = Markup('<span data-badge="{0}">{0}</span>').format(text)
        tag = "th" if column.kind == "title" else "td"
        kept = "" if exact == text else f' data-value="{escape(exact)}"'
        cells.append(f"<{tag} {'hidden' if column.kind == 'hidden' else f'class={column.kind}'}{kept}>{content}")
    return Markup("".join(cells))


def download_value(value: Any) -> str:
    match value:
        case str():
            return safe_text(value)
        case float():
            return f"{value:.4f}".rstrip("0").rstrip(".")
        case _:
            return plain(value)


def options(rows: Sequence[Row], column: Column) -> list[str]:
    """A filter's choices: the column's commonest values. Search finds the others."""
    counts = Counter(column.write(row[column.name]) for row in rows if row[column.name])
    return sorted(value for value, _ in counts.most_common(MOST_OPTIONS))
