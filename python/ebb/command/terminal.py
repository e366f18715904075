"""Prints results. Ids and names are the user's text, so they never act as markup or as terminal control codes."""

import contextlib
import io
import re
import sys
from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ebb.results import Row
from ebb.results.words import Column, in_use

CONTROL_CODES = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class PatientConsole(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has stopped, as `head` does, is no failure of the run."""
        with contextlib.suppress(SystemExit):
            super().on_broken_pipe()


def console() -> Console:
    """What the terminal's encoding lacks is written as an escape."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors != "backslashreplace":
        sys.stdout.reconfigure(errors="backslashreplace")
    return PatientConsole()


def say(line: str = "", style: str = "") -> None:
    console().print(Text(CONTROL_CODES.sub("\N{REPLACEMENT CHARACTER}", line), style=style), soft_wrap=True)


def show(title: str, rows: Sequence[Row], columns: Sequence[Column], always: bool = False) -> None:
    """A titled table, with each row's sentence under it. Without rows, only a title that is `always` wanted shows."""
    if rows or always:
        say()
        say(title, "bold")
    if not rows:
        return
    figures = [column for column in in_use(columns, rows) if column.kind != "sentence"]
    cells = [
        aligned([column.heading or "Id", *(column.write(row[column.name]) or "-" for row in rows)], column.kind)
        for column in figures
    ]
    headings, *lines = ("  ".join(line).rstrip() for line in zip(*cells, strict=True))
    say(headings, "underline")
    for row, line in zip(rows, lines, strict=True):
        say(line)
        for column in columns:
            if column.kind == "sentence":
                say(f"    {row[column.name]}", "dim")


def aligned(texts: list[str], kind: str) -> list[str]:
    width = max(map(cell_len, texts))
    gaps = [" " * (width - cell_len(text)) for text in texts]
    return [gap + text if kind == "number" else text + gap for gap, text in zip(gaps, texts, strict=True)]
