"""Everything that is learnt by opening one file. It is remembered while the file and the rules stay the same."""

import glob
import hashlib
import io
from dataclasses import astuple
from functools import partial
from typing import Any, TypedDict

from ebb.inputs import evidence, formats
from ebb.inputs.columns import Column, match_columns
from ebb.inputs.places import File, reading
from ebb.inputs.rules import Rules, identifier, literal
from ebb.inputs.text import Header


class Look(TypedDict):
    """`folders` are those that give a column its value. `size` is of the content, modulo 2^32 as gzip records it."""

    reader: str
    types: str
    columns: dict[str, dict[str, str | None]]
    folders: dict[str, str]
    is_direct: bool
    is_in_order: bool
    header: tuple[int, str, list[str]] | None
    size: int | None
    digest: str | None


class Paths:
    """Names files for DuckDB. The file system of copies is set up only if a file needs it."""

    def __init__(self, session: Any) -> None:
        self.session = session
        self.copies: Any = None
        if session.filesystem_is_registered("ebb"):
            session.unregister_filesystem("ebb")

    def of(self, file: File, rules: Rules, is_direct: bool, header: Header | None) -> str:
        if is_direct:
            return literal(glob.escape(file.name))
        if self.copies is None:
            from ebb.inputs.copies import Copies

            self.copies = Copies()
            self.session.register_filesystem(self.copies)
        # DuckDB caches what it reads by path, so a changed file needs a new one.
        version = hashlib.sha256(str(file.fingerprint or self.copies.started).encode()).hexdigest()[:8]
        path = f"ebb://{rules.input}-{version}/{file.name}"
        if file.suffix == ".parquet" and not (file.is_local or file.is_member or file.compression):
            # DuckDB fetches only the columns that it needs.
            self.copies.openers[path] = file.open_stored
        else:
            self.copies.add_copy(path, partial(formats.write_copy, file, rules, header))
        return literal(path)


def look_at(file: File, rules: Rules, session: Any, paths: Paths) -> Look | None:
    """None for a file with nothing in it."""

    def locate(is_direct: bool, header: Header | None = None) -> str:
        return f"[{paths.of(file, rules, is_direct, header)}]"

    with reading(file.name, rules):
        match formats.format_of(file):
            case _ if file.size == 0:
                layout = None
            case "parquet":
                layout = formats.parquet(file, rules, session, locate)
            case "json":
                layout = formats.json_lines(file, rules, session, locate)
            case _:
                layout = formats.delimited(file, rules)
        if layout is None:
            return None

        # DuckDB lets a folder hide a column of its name. Where one would, the folders' values are constants.
        hides = any(identifier(key.lower()) == column.sql.lower() for key in file.folders for column in layout.columns)
        folders = [
            Column(key, f"url_decode({literal(value)})" if hides else identifier(key), values=[value])
            for key, value in file.folders.items()
        ]
        matched = match_columns(file.name, layout.columns, folders, rules)
        used = {c.name: c.values[0] for c in folders if any(c is chosen for chosen in matched.values())}
        reader = formats.filled(layout.reader, "$files", has_folders=bool(used) and not hides)

        def search(column: Column, patterns: dict[str, str]) -> str | None:
            value = f"trim(cast({column.sql} as text))"
            cases = " ".join(f"when regexp_full_match({value}, {literal(p)}) then '{n}'" for n, p in patterns.items())
            rows = reader.replace("$files", locate(layout.is_direct, layout.header))
            query = f"from (select case {cases} end as shown from {rows}) where shown is not null limit 1"
            return next((shown for (shown,) in session.execute(query).fetchall()), None)

        delimiter = layout.header.delimiter if layout.header else None
        return Look(
            reader=reader,
            types=str((layout.types, [column.name for column in layout.columns], used and list(file.folders))),
            columns={name: described(name, column, file, delimiter, rules, search) for name, column in matched.items()},
            folders=used,
            is_direct=layout.is_direct,
            is_in_order=layout.is_direct and is_in_order(file, matched.get("occurred_at"), session),
            header=astuple(layout.header) if layout.header else None,
            size=content_size(file),
            digest=None,
        )


def described(
    name: str, column: Column, file: File, delimiter: str | None, rules: Rules, search: evidence.Search
) -> dict[str, str | None]:
    date_format = mark = None
    if rules.columns[name]["type"] == "time":
        date_format = evidence.date_format(file.name, column, rules, search)
    if is_attribute := name.startswith("attribute_"):
        date_format = rules.date_format or evidence.date_order(column, rules, search)
    if is_attribute or rules.columns[name]["type"] in ("number", "count", "duration"):
        mark = evidence.decimal_mark(column, delimiter, rules, search)
    return {"name": column.name, "sql": column.sql, "kind": column.kind, "format": date_format, "mark": mark}


def is_in_order(file: File, time: Column | None, session: Any) -> bool:
    """Whether a month can be read alone: the file is Parquet, and its row groups each cover little of its time."""
    if time is None or time.kind not in ("clock", "instant") or formats.format_of(file) != "parquet":
        return False
    query = f"""
        select sum((last - first) * row_group_num_rows) * 20 < (max(last) - min(first)) * sum(row_group_num_rows)
        from (
            select *, epoch(try_cast(stats_min_value as timestamp)) as first,
                epoch(try_cast(stats_max_value as timestamp)) as last
            from parquet_metadata({literal(glob.escape(file.name))}) where path_in_schema = {literal(time.name)}
        )
    """
    return bool(session.execute(query).fetchall()[0][0])


def content_size(file: File) -> int | None:
    if file.compression == "gzip" and file.is_local:
        with file.open_stored() as stream:
            stream.seek(-4, io.SEEK_END)
            return int.from_bytes(stream.read(), "little")
    return file.size and file.size % 2**32


def digest_of(file: File, rules: Rules) -> str:
    digest = hashlib.sha256((file.sheet or "").encode())
    with reading(file.name, rules), file.open() as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest()
