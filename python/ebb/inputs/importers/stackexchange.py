"""A Stack Exchange site's data dump: a folder with an XML file of rows for each table."""

import io
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath
from xml.parsers import expat

from ebb.inputs.importers.events import (
    BOTS,
    DELETED,
    UNNAMED,
    Action,
    Event,
    Item,
    LeftOut,
    Name,
    Place,
    Refused,
    utc,
)
from ebb.inputs.importers.files import File

TABLES = ("users.xml", "posts.xml", "comments.xml", "votes.xml")
POST_TYPES: dict[str, Action] = {"1": "post", "2": "reply"}
BOOKMARK = "5"


def read(files: Sequence[File]) -> Iterator[Item]:
    sites: dict[PurePosixPath, dict[str, File]] = defaultdict(dict)
    for file in files:
        if file.name in TABLES:
            sites[file.path.parent][file.name] = file
    for folder, tables in sites.items():
        if not {"users.xml", "posts.xml"} <= tables.keys():
            raise Refused(f"A dump needs both Posts.xml and Users.xml. Import the whole of {folder}.")
        yield from read_site(tables, folder.name.removesuffix(".zip"))


def read_site(tables: Mapping[str, File], name: str) -> Iterator[Item]:
    # A dump does not name its site, and every site counts its users from 1. What tells one from another, in every
    # dump, is the moment at which its first user, the Community bot, was made.
    site = ""
    with tables["users.xml"].open() as stream:
        for row in rows_of(stream):
            site = site or f"se{zlib.crc32(row.get('CreationDate', name).encode()):08x}"
            yield Name(f"{site}:{row['Id']}", row.get("DisplayName"))
    place = Place(site, name, "", name)

    def event(table: str, row: dict[str, str], user: str | None, action: Action, target: Action | None = None) -> Item:
        if not user:
            return LeftOut(DELETED)
        key, doubt = f"{site} {table} {row['Id']}", BOTS if user.startswith("-") else None
        return Event(place, key, f"{site}:{user}", None, utc(row["CreationDate"]), action, target, doubt)

    with tables["posts.xml"].open() as stream:
        for row in rows_of(stream):
            action = POST_TYPES.get(row["PostTypeId"])
            yield event("post", row, row.get("OwnerUserId"), action) if action else LeftOut("tag wikis and other pages")
    if "comments.xml" in tables:
        with tables["comments.xml"].open() as stream:
            for row in rows_of(stream):
                yield event("comment", row, row.get("UserId"), "reply")
    if "votes.xml" in tables:
        with tables["votes.xml"].open() as stream:
            for row in rows_of(stream):
                # Only a question could be bookmarked.
                if row["VoteTypeId"] == BOOKMARK and "UserId" in row:
                    yield event("vote", row, row["UserId"], "reaction", "post")
                else:
                    yield LeftOut("bounties" if "UserId" in row else UNNAMED)


def rows_of(stream: io.BufferedReader) -> Iterator[dict[str, str]]:
    """The attributes of each <row>. No tree is built."""
    rows: list[dict[str, str]] = []

    def keep(tag: str, attributes: dict[str, str]) -> None:
        if tag == "row":
            rows.append(attributes)

    parser = expat.ParserCreate()
    parser.StartElementHandler = keep
    for chunk in iter(partial(stream.read, 1 << 20), b""):
        parser.Parse(chunk)
        yield from rows
        rows.clear()
    parser.Parse(b"", True)
    yield from rows
