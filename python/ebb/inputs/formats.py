"""For each format: the SQL that reads a file, its columns, and a copy for DuckDB if it cannot read the file."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO, Any

from ebb.inputs import text, workbooks
from ebb.inputs.columns import Column, candidates, kind_of
from ebb.inputs.places import File, reading
from ebb.inputs.rules import Rules, identifier, literal

# macros/inputs/files.sql has the same number.
MOST_REJECTS = 100_000
SAMPLE_ROWS = 1000

# The SQL list that holds a file, or its copy.
type Locate = Callable[[bool], str]


@dataclass
class Layout:
    """In `reader`, $files stands for a list of paths and $folders for the options that make columns of folders."""

    reader: str
    columns: list[Column]
    is_direct: bool
    header: text.Header | None = None
    types: str = ""


def format_of(file: File) -> str:
    if file.suffix in workbooks.SUFFIXES:
        return "workbook"
    if file.suffix in (".json", ".jsonl", ".ndjson"):
        return "json"
    if file.suffix in (".parquet", ".pq"):
        return "parquet"
    if file.suffix not in (".csv", ".tsv"):
        with file.open() as stream:
            return "parquet" if stream.read(4) == b"PAR1" else "csv"
    return "csv"


def write_copy(file: File, rules: Rules, header: text.Header | None, target: IO[bytes]) -> None:
    with reading(file.name, rules):
        kind = format_of(file)
        if kind == "workbook":
            workbooks.write_sheet(file, rules, target)
        else:
            with file.open() as stream:
                if kind == "parquet":
                    shutil.copyfileobj(stream, target, text.BLOCK)
                else:
                    text.write_plain(stream, rules.encoding, target)
        if header:
            text.trim(target, header)


def is_on_disk(file: File) -> bool:
    """DuckDB's globs cannot escape a backslash."""
    return file.is_local and not file.compression and not re.search(r"^/.*\\", file.name)


def delimited(file: File, rules: Rules) -> Layout | None:
    """DuckDB's sniffer misreads ids, dates and ragged files in silence, so it is off and every column is text."""
    is_workbook = file.suffix in workbooks.SUFFIXES
    with tempfile.TemporaryFile() if is_workbook else file.open() as stream:
        if is_workbook:
            workbooks.write_sheet(file, rules, stream)
            stream.seek(0)
        lines = text.head(stream, "utf-8" if is_workbook else rules.encoding)
        if len(lines) < text.HEAD_LINES and not "".join(lines).strip():
            return None
        header = text.find_header(file.name, lines, list(file.folders), rules, "," if is_workbook else rules.delimiter)
        is_direct = (
            is_on_disk(file)
            and not is_workbook
            and text.is_utf8(rules.encoding)
            and not any(line.count('"') % 2 for line in lines[: header.skip])
            and not text.footer_bytes(stream, header)
            and text.has_one_line_end(stream)
        )

    rows = text.rows(lines[header.skip :], header.delimiter)
    # Columns go by position in SQL, so that a header's text never does.
    columns = [
        Column(
            name, f"column_{at + 1}", values=sorted({row[at] for row in rows if at < len(row)} - {"", "NULL", r"\N"})
        )
        for at, name in enumerate(header.names)
    ]
    types = ", ".join(f"{column.sql}: 'varchar'" for column in columns)
    reader = (
        f"read_csv($files, columns = {{{types}}}, auto_detect = false, compression = 'none', $folders, "
        f"header = {str(header.skip > 0).lower()}, skip = {max(0, header.skip - 1)}, "
        f"""delim = {literal(header.delimiter)}, quote = '"', escape = '"', nullstr = ['', 'NULL', '\\N'], """
        f"rejects_table = 'ebb_{rules.input}_rejects', rejects_scan = 'ebb_{rules.input}_scans', "
        f"rejects_limit = {MOST_REJECTS})"
    )
    return Layout(reader, columns, is_direct, header)


def parquet(file: File, rules: Rules, session: Any, locate: Locate) -> Layout:
    is_direct = is_on_disk(file)
    relation = session.sql(f"from read_parquet({locate(is_direct)}, hive_partitioning = false)")
    if "file_index" in map(str.lower, relation.columns):
        raise rules.fault(file.name, "has a column file_index, a name that DuckDB needs for itself. Rename it.")
    columns = [
        Column(name, identifier(name), kind_of(str(type), rules))
        for name, type in zip(relation.columns, relation.types, strict=True)
    ]
    layout = Layout("read_parquet($files, $folders)", columns, is_direct, types=str(relation.types))
    sample(layout, rules, session, locate)
    return layout


def json_lines(file: File, rules: Rules, session: Any, locate: Locate) -> Layout | None:
    """A key may first appear in any row, so all are looked at. A nested one is named like user.id."""
    with file.open() as stream:
        is_direct = is_on_disk(file) and text.is_utf8(rules.encoding) and stream.read(1) != b"\xef"
    objects = "read_json_objects($files, format = 'auto', compression = 'uncompressed', $folders)"
    rows = filled(objects, locate(is_direct), has_folders=False)
    # json_group_structure() holds all that it is given, so it gets one row of each shape.
    shapes = f"select any_value(json) as json from {rows} group by json_structure(json)"
    count, structure = session.execute(f"select count(*), json_group_structure(json) from ({shapes})").fetchone()
    if not count:
        return None
    if not isinstance(keys := json.loads(structure), dict):
        raise rules.fault(file.name, "holds JSON that is not a row. Write one object to a line.")

    paths = sorted(leaves(keys))
    wanted = {at for places in candidates([".".join(path) for path in paths], rules).values() for at in places}
    fields = {at: f"field_{n}" for n, at in enumerate(sorted(wanted), start=1)}
    pointers = ["".join("/" + key.replace("~", "~0").replace("/", "~1") for key in paths[at]) for at in fields]
    # One call parses a row once, however many fields it gives.
    extracted = f"json_extract_string(json, [{', '.join(map(literal, pointers))}])"
    values = "".join(f", nullif(ebb_fields[{n}], '') as field_{n}" for n in range(1, len(fields) + 1))
    reader = f"(select *{values} from (select *, file_index, {extracted} as ebb_fields from {objects}))"
    columns = [Column(".".join(path), fields.get(at, "field_0")) for at, path in enumerate(paths)]
    layout = Layout(reader, columns, is_direct)
    sample(layout, rules, session, locate)
    return layout


def leaves(keys: dict[str, Any], parents: tuple[str, ...] = ()) -> Iterator[tuple[str, ...]]:
    for key, inner in keys.items():
        yield from leaves(inner, (*parents, key)) if isinstance(inner, dict) else [(*parents, key)]


def filled(reader: str, files: str, has_folders: bool) -> str:
    options = "hive_partitioning = true, hive_types_autocast = false" if has_folders else "hive_partitioning = false"
    return reader.replace("$folders", options).replace("$files", files)


def sample(layout: Layout, rules: Rules, session: Any, locate: Locate) -> None:
    """Gives their first values to the columns that may need evidence."""
    found = candidates([column.name for column in layout.columns], rules)
    columns = [
        layout.columns[at]
        for name, places in found.items()
        if rules.columns[name]["type"] in ("time", "number", "count", "duration") or name.startswith("attribute_")
        for at in places
        if layout.columns[at].kind not in ("instant", "clock")
    ]
    if columns:
        texts = ", ".join(f"trim(cast({column.sql} as text))" for column in columns)
        relation = filled(layout.reader, locate(layout.is_direct), has_folders=False)
        rows = session.execute(f"select {texts} from {relation} limit {SAMPLE_ROWS}").fetchall()
        for at, column in enumerate(columns):
            column.values = sorted({row[at] for row in rows if row[at]})
