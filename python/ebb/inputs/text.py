"""Delimited text: where its header is, where its rows end, and whether DuckDB can read it as it is."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import IO

from ebb.inputs.columns import candidates, references
from ebb.inputs.rules import Rules

HEADER_LINES = 30
HEAD_LINES = 1000
LONGEST_LINE = 2_000_000
BLOCK = 2**20
FOOTER_BYTES = 2**14
FOOTER_LABEL = re.compile(
    r"(?i)((grand|sub) ?)?totals?( ?\(\d+\)| \w+)?(:.*)?|sum(me)?:?|gesamt(summe|ergebnis)?"
    r"|\(?\d+ (rows?|records?)( \w+)?\)?\.?"
)
AMOUNT = re.compile(r"[-+$€£]? ?\d[\d.,' \u00a0\u202f]*[%€]?")
# Text that is unlikely in a column's name, and likely in a row.
DATA = re.compile(r"\d\d|^\W*\d|@")


@dataclass(frozen=True)
class Header:
    """`skip` counts the lines before the first row. A file without a header has made-up names."""

    skip: int
    delimiter: str
    names: list[str]


def decoded(stream: IO[bytes], encoding: str) -> io.TextIOWrapper:
    """Every line ends in LF. A byte that is not text is kept, for DuckDB to report with its line."""
    return io.TextIOWrapper(stream, "utf-8-sig" if is_utf8(encoding) else encoding, errors="surrogateescape")


def head(stream: IO[bytes], encoding: str) -> list[str]:
    text = decoded(stream, encoding)
    lines = list(islice(iter(lambda: text.readline(LONGEST_LINE), ""), HEAD_LINES))
    text.detach()
    return [line.removeprefix("\ufeff") for line in lines]


def rows(lines: list[str], delimiter: str) -> list[list[str]]:
    """As many as can be split. DuckDB judges the rest."""
    found = []
    with suppress(csv.Error):
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != " "):
            found.append([cell.strip() for cell in row])
    return found


def possible_headers(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each early line's cells, and the number of lines up to its end. An open quote may wrap a name, or not."""
    for at, line in enumerate(lines[:HEADER_LINES]):
        for row in rows([line], delimiter):
            yield at + 1, row
        if line.count('"') % 2:
            reader = csv.reader(lines[at : at + HEADER_LINES], delimiter=delimiter, strict=True)
            with suppress(csv.Error):
                names = [" ".join(name.split()) for name in next(reader)]
                yield at + reader.line_num, names


def find_header(file: str, lines: list[str], folders: list[str], rules: Rules, declared: str | None) -> Header:
    """The line that names the most of ebb's columns, required ones first. Of equals, the first as wide as the rows."""
    if "\0" in lines[0]:
        raise rules.wrong_encoding(file)
    by_name = replace(rules, mapped={name: to for name, to in rules.mapped.items() if not is_position(to)})
    options = []
    start = "".join(lines[:HEADER_LINES])
    for delimiter in declared or [",", *(other for other in ";\t|" if other in start)]:
        later = [len(row) for row in rows(lines[: 2 * HEADER_LINES], delimiter) if any(row)]
        usual = Counter(reversed(later)).most_common(1)[0][0] if later else 0
        for skip, names in possible_headers(lines, delimiter):
            if any(names):
                found = candidates(names + folders, by_name)
                fit = (sum(bool(found[name]) for name in rules.required), sum(map(bool, found.values())))
                if fit[1] == 1 and skip > 1 and is_like_a_row(lines[skip - 2], delimiter, len(names)):
                    fit = (0, 0)
                is_usual = len(names) == usual
                options.append((fit, is_usual, usual, sum(map(bool, names)) > 1, -skip, Header(skip, delimiter, names)))
    if not options:
        raise rules.fault(file, f"has nothing in its first {HEADER_LINES} lines. Its header must be among them.")
    (required, named), *_, header = max(options, key=lambda option: option[:-1])

    if required < len(rules.required):
        first_row = max(options, key=lambda option: option[1:-1])[-1]
        if all(is_position(rules.mapped.get(name)) or name in folders for name in rules.required):
            names = [f"column {n}" for n in range(1, len(first_row.names) + 1)]
            return Header(0, first_row.delimiter, names)
        if not is_surely_a_header(header.names, named, rules):
            example = ", ".join(f"{name}: {n}" for n, name in enumerate(rules.required, start=1))
            raise rules.fault(
                file,
                f"has no header that names {', '.join(rules.required)}. Give your names for them in "
                f"{rules.setting('columns')}, such as {{{rules.required[0]}: my_column}}. "
                f"If the file has no header, give their positions, such as {{{example}}}.",
            )
    if re.search("[\udc80-\udcff]", "".join(header.names)):
        raise rules.wrong_encoding(file)
    return header


def is_like_a_row(line: str, delimiter: str, width: int) -> bool:
    """Below such a line, a lone `user` is somebody's id in a list without a header."""
    cells = line.strip().split(delimiter)
    return len(cells) == width and all(len(cell.split()) == 1 for cell in cells)


def is_position(mapped: str | int | list[str | int] | None) -> bool:
    return any(isinstance(reference, int) for reference in references(mapped))


def is_surely_a_header(names: list[str], named: int, rules: Rules) -> bool:
    """Whether a message may quote this line. Where every row has a time, a line without numbers is no row."""
    is_timed = any(rules.columns[name]["type"] == "time" for name in rules.required)
    if any(map(DATA.search, names)):
        return named > 2
    return named > 1 or (is_timed and len(names) >= len(rules.required) and all(names[:-1]))


def footer_bytes(stream: IO[bytes], header: Header) -> int:
    """The length of what follows the rows of UTF-8 text: lines of totals, and one-cell notes after an empty line."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - FOOTER_BYTES))
    lines = stream.read().splitlines(keepends=True)[max(1, header.skip) :]
    length = footer = 0
    has_notes = False
    while len(header.names) > 1 and lines and lines[-1].count(b'"') % 2 == 0:
        length += len(line := lines.pop())
        cells = [cell for row in rows([line.decode(errors="replace")], header.delimiter) for cell in row]
        filled = [cell for cell in cells if cell.strip("\x1a")]
        if not filled:
            footer = length if has_notes else footer
        elif is_totals(filled, header, lines):
            footer = length
        elif len(cells) == 1:
            has_notes = True
        else:
            break
    return footer


def is_totals(filled: list[str], header: Header, above: list[bytes]) -> bool:
    """A label that no row starts with, beside nothing but numbers and blanks."""
    label, *others = filled
    return (
        FOOTER_LABEL.fullmatch(label) is not None
        and all(map(AMOUNT.fullmatch, others))
        and (len(filled) < len(header.names) or len(header.names) == 2)
        and not any(line.startswith((label + header.delimiter).encode()) for line in above)
    )


def trim(copy: IO[bytes], header: Header) -> None:
    """Cuts off the footer, and blots out the lines before the rows, whose open quotes would mislead DuckDB."""
    footer = footer_bytes(copy, header)
    copy.truncate(copy.seek(0, io.SEEK_END) - footer)
    copy.seek(0)
    before = b"".join(islice(copy, header.skip))
    copy.seek(0)
    copy.write(re.sub(rb"[^\n]", b"-", before))


def is_utf8(encoding: str) -> bool:
    return codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")


def has_one_line_end(stream: IO[bytes]) -> bool:
    """Whether all lines end in LF, or all in CRLF. DuckDB's strict reader, which catches ragged lines, needs that."""
    stream.seek(0)
    ends: set[str] = set()
    while len(ends) < 2 and (block := stream.read(BLOCK)):
        block += stream.read(block.endswith(b"\r"))
        if b"\r" in block:
            import numpy as np

            codes = np.frombuffer(b" " + block + b" ", np.uint8)
            if not np.array_equal(codes[:-1] == 13, codes[1:] == 10):
                return False
            ends.add("CRLF")
        elif b"\n" in block:
            ends.add("LF")
    return len(ends) < 2


def write_plain(stream: IO[bytes], encoding: str, target: IO[bytes]) -> None:
    """The same text in UTF-8, with LF."""
    with decoded(stream, encoding) as text:
        while block := text.read(BLOCK):
            target.write(block.encode(errors="surrogateescape"))
