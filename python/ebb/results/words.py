"""How figures are written, and the columns of a list, on the terminal and on the page alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from ebb.results.reader import Row


def whole(value: float | None) -> str:
    return "" if value is None else f"{round(value):,}"


def amount(value: float | None) -> str:
    """Money or a mean, with decimals where it is too small to do without them."""
    if value is None or abs(value) >= 10:
        return whole(value)
    return "<0.01" if 0 < value < 0.005 else f"{round(value, 2) + 0:g}"


def decimal(value: float | None) -> str:
    return "" if value is None else f"{value:,.2f}"


def percent(share: float | None, digits: int = 0) -> str:
    """A share as a percentage. Rounding never makes it look impossible or certain."""
    if share is None:
        return ""
    step = 10**-digits / 100
    if 0 < share < step:
        return f"<{step:.{digits}%}"
    if 1 - step < share < 1:
        return f">{1 - step:.{digits}%}"
    return f"{share:.{digits}%}"


def points(change: float | None) -> str:
    """A change of probability in percentage points, with its sign."""
    if change is None:
        return ""
    rounded = round(100 * change)
    return f"{rounded:+} pts" if rounded else "0"


def shift(month: date, months: int) -> date:
    year, index = divmod(12 * month.year + month.month - 1 + months, 12)
    return date(year, index + 1, 1)


def month_name(month: date | None) -> str:
    return "" if month is None else f"{month:%B %Y}"


def span(first: date, last: date) -> str:
    """Whole months, as in "from March to May 2026"."""
    if first == last:
        return f"in {first:%B %Y}"
    return f"from {first:{'%B' if first.year == last.year else '%B %Y'}} to {last:%B %Y}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence_case(text: str | None) -> str:
    return text[0].upper() + text[1:] if text else ""


def plain(value: Any) -> str:
    return "" if value is None else str(value)


@dataclass(frozen=True)
class Column:
    """`name` is the key in a row, and the heading in a download. A `hidden` column is in the download alone."""

    name: str
    heading: str = ""
    write: Callable[[Any], str] = plain
    kind: Literal["title", "rank", "number", "group", "badge", "sentence", "hidden"] = "number"


REASON = Column("reason", "Why", kind="sentence")
SEGMENT = Column("segment", "Segment", kind="group")


def only(columns: Sequence[Column], *names: str) -> list[Column]:
    return [column for column in columns if column.name in names]


def in_use(columns: Iterable[Column], rows: Sequence[Row]) -> list[Column]:
    """The columns that some row has a value in."""
    return [column for column in columns if any(row[column.name] is not None for row in rows)]
