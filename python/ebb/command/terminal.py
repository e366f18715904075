"""Prints results. Ids and names are the user's text, so they never act as markup or as terminal control codes."""

import contextlib
import io
import re
import shutil
import sys
from collections.abc import Sequence
from datetime import date
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ebb.results import Row

CONTROL_CODES = re.compile(r"[\x00-\x1f\x7f-\x9f]")
PIPED_WIDTH = 400


class PatientConsole(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has stopped, as `head` does, is no failure of the run."""
        with contextlib.suppress(SystemExit):
            super().on_broken_pipe()


def console() -> Console:
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors != "backslashreplace":
        sys.stdout.reconfigure(errors="backslashreplace")
    return PatientConsole(width=shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPED_WIDTH)


def as_text(value: Any, style: str = "") -> Text:
    match value:
        case None:
            written = "-"
        case bool():
            written = "yes" if value else "no"
        case int():
            written = f"{value:,}"
        case float():
            written = f"{value:,.2f}"
        case date():
            written = f"{value:%b %Y}"
        case _:
            written = CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", str(value))
    return Text(written, style=style)


def say(line: str = "", style: str = "") -> None:
    console().print(as_text(line, style), soft_wrap=True)


def show(title: str, rows: Sequence[Row]) -> None:
    """A titled table, or nothing if there are no rows."""
    if rows:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for name, value in rows[0].items():
            table.add_column(name, overflow="fold", justify="left" if isinstance(value, str) else "right")
        for row in rows:
            table.add_row(*map(as_text, row.values()))
        say()
        say(title, "bold")
        console().print(table)


def percent(column: str) -> str:
    """SQL for a share as a whole percentage."""
    return f"printf('%.0f%%', 100 * {column})"
