"""A workbook's sheet as CSV, so that its header, values and footer follow the same rules as any other file's."""

import csv
import io
import zipfile
from datetime import timedelta
from itertools import islice
from typing import IO, Any

from ebb.inputs.columns import candidates, key
from ebb.inputs.places import File
from ebb.inputs.rules import Rules
from ebb.inputs.text import HEADER_LINES

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
# A sheet is held in memory while it is read.
MOST_UNPACKED_BYTES = 10**9


def write_sheet(file: File, rules: Rules, target: IO[bytes]) -> None:
    from python_calamine import CalamineWorkbook

    with file.open() as stream:
        size = stream.seek(0, io.SEEK_END)
        if zipfile.is_zipfile(stream):
            size = sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist())
        if size > MOST_UNPACKED_BYTES:
            limit = MOST_UNPACKED_BYTES / 1e9
            raise rules.fault(file.name, f"unpacks to {size / 1e9:.1f} GB, and the limit is {limit:g}. Save it as CSV.")
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
    text = io.TextIOWrapper(target, "utf-8", newline="")
    writer = csv.writer(text, lineterminator="\n")
    sheet = book.get_sheet_by_name(choose_sheet(file, book, rules), load_merged_cells=False)
    for row in sheet.iter_rows() if sheet.height else []:
        cells = [cell_text(cell) for cell in row]
        writer.writerow(cells if any(cells) else [])
    text.detach()


def choose_sheet(file: File, book: Any, rules: Rules) -> str:
    """The one asked for, the one named after the input, or the only one with its columns."""
    names: list[str] = book.sheet_names
    fitting = [name for name in names if name == file.sheet] or [
        name for name in names if key(name) == key(file.sheet or rules.input)
    ]
    if not fitting and not file.sheet:
        fitting = names if len(names) == 1 else fitting_sheets(book, rules)
    if len(fitting) != 1:
        raise rules.fault(
            file.name,
            f"has the sheets {', '.join(names)}. Say which to read, as in {file.location}#{(fitting or names)[0]}, "
            "or give a list of several.",
        )
    return fitting[0]


def fitting_sheets(book: Any, rules: Rules) -> list[str]:
    filled, fitting = [], []
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height:
            filled.append(name)
            found = (candidates(list(map(cell_text, row)), rules) for row in islice(sheet.iter_rows(), HEADER_LINES))
            if any(all(places[column] for column in rules.required) for places in found):
                fitting.append(name)
    return fitting or filled or book.sheet_names[:1]


def cell_text(cell: object) -> str:
    """Excel keeps 15 digits of a number, so a longer one is written as 1.2E+18: as an id, that counts as damaged."""
    match cell:
        case float() | int() if abs(cell) >= 1e15:
            return f"{cell:.14E}"
        case float():
            # A fourth decimal keeps 1.234 from looking like thousands.
            text = f"{cell:.15g}"
            return text + "0" if text[-4:-3] == "." else text
        case timedelta():
            return cell_text(cell.total_seconds())
    return " ".join(str(cell).splitlines())
