"""Mailing-list archives in mbox format. Each list is a channel.

Only headers are parsed. The standard library's mailbox cannot read a stream, and starts a message at every line of
prose that begins with "From ", which Pipermail does not escape.
"""

import email.errors
import email.header
import email.utils
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from itertools import islice

from ebb.inputs.importers.events import BOTS, NOBODY, UNDATED, Event, Item, LeftOut, Place, Refused, bot_by_name
from ebb.inputs.importers.files import File

ENVELOPE = re.compile(rb"From .{0,300}?((?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? .{5,12} \d\d?:\d\d.*)")
HEADER = re.compile(
    r"^(from|date|subject|message-id|in-reply-to|references|list-id|auto-submitted|x-original-from|reply-to)"
    r":(.*(?:\n[ \t].*)*)",
    re.IGNORECASE | re.MULTILINE,
)
MAX_HEADER_LINES, MAX_LINE_BYTES = 5_000, 20_000
# "ann at example.org (Ann Lee)". Pipermail translates the "at", and some sites disguise the address further.
PIPERMAIL = re.compile(r"([^<(\"]+?) \((.*)\)")
SPELLED_OUT = re.compile(r"([^\s<@]+) (?:at|en|em|op|bei|a|à|på|w|na) ([^\s>@]+\.[^\s>@]+)(?=>|$)", re.IGNORECASE)
# Pipermail's 2024-January and 2024q1, and the 2024-01 of others: such a file is named for its period, not its list.
PERIOD = re.compile(r"[-_. ]*(week-of-mon-)?(19|20)\d\d([-_.q]?\d+|[-_][a-z]+)*$")


def read(files: Sequence[File]) -> Iterator[Item]:
    for file in files:
        head = file.head().lstrip(b"\xef\xbb\xbf\r\n")
        stem = re.sub(r"(\.(mbox|mbx|txt))+$", "", file.name)
        if ENVELOPE.match(head):
            list_name = PERIOD.sub("", stem).removesuffix("mbox") or file.path.parent.stem
            with file.open() as stream:
                for received, headers in messages_in(stream):
                    yield event_of(headers, received, list_name)
        elif head.strip() and (file.has_suffix(".mbox", ".mbx") or (file.has_suffix(".txt") and PERIOD.search(stem))):
            raise Refused(f'{file.path} is not an mbox archive: it does not start with a "From " line.')


def messages_in(stream: io.BufferedReader) -> Iterator[tuple[str, dict[str, str]]]:
    """Each message's time of arrival, and the headers that matter."""
    if stream.peek(3).startswith(b"\xef\xbb\xbf"):
        stream.read(3)
    pieces = iter(partial(stream.readline, MAX_LINE_BYTES), b"")
    for envelope in filter(None, map(ENVELOPE.match, pieces)):
        lines = []
        for line in islice(pieces, MAX_HEADER_LINES):
            if line in (b"\n", b"\r\n"):
                break
            lines.append(line)
        else:
            raise EOFError("a message's headers have no end")
        # Bytes that are not UTF-8 are spelled out, so that two addresses that differ in them stay two.
        text = b"".join(lines).decode(errors="backslashreplace")
        if headers := {name.lower(): " ".join(value.split()) for name, value in reversed(HEADER.findall(text))}:
            yield envelope[1].decode("latin-1"), headers


def event_of(headers: dict[str, str], received: str, list_name: str) -> Item:
    address, name = person(headers.get("x-original-from") or headers.get("from", ""))
    if " via " in name:
        # To pass DMARC, a list sends as "Ann Lee via Dev <dev@example.org>", and moves her address to Reply-To.
        name = name.rpartition(" via ")[0].strip("'")
        own = person(headers.get("reply-to", ""))[0]
        address = own if own not in ("", address) else name.lower()
    if not address:
        return LeftOut(NOBODY)
    if not (time := time_of(headers.get("date", "")) or time_of(received)):
        return LeftOut(UNDATED)

    subject = headers.get("subject", "")
    is_reply = headers.get("in-reply-to") or headers.get("references") or re.match(r"(?i)(\[.*?\] *)?re:", subject)
    is_automatic = not headers.get("auto-submitted", "no").lower().startswith("no")
    place = list_of(headers.get("list-id") or list_name)
    key = headers.get("message-id") or f"{address} {time.timestamp()} {zlib.crc32(subject.encode())}"
    doubt = BOTS if is_automatic else bot_by_name(name, address)
    return Event(place, key, address, name or None, time, "reply" if is_reply else "post", None, doubt)


@lru_cache(maxsize=1000)
def list_of(list_id: str) -> Place:
    name = list_id.rpartition("<")[2].rstrip(">").lower()
    return Place("", "Mailing lists", name, name)


@lru_cache(maxsize=50_000)
def person(sender: str) -> tuple[str, str]:
    """The address, in lower case, and the name."""
    sender = sender[:1000]
    if found := PIPERMAIL.fullmatch(sender):
        address, name = SPELLED_OUT.sub(r"\1@\2", found[1]), found[2]
    else:
        # The first with an @, because an unquoted "Lee, Ann <ann@example.org>" reads as two.
        people = email.utils.getaddresses([SPELLED_OUT.sub(r"\1@\2", sender)], strict=False)
        name, address = next((each for each in people if "@" in each[1]), ("", sender))
    with suppress(email.errors.MessageError, LookupError, UnicodeError):
        name = str(email.header.make_header(email.header.decode_header(name)))
    return address.lower(), name


def time_of(text: str) -> datetime | None:
    try:
        time = email.utils.parsedate_to_datetime(text)
    except ValueError, OverflowError:
        return None
    return time if time.tzinfo else time.replace(tzinfo=UTC)
