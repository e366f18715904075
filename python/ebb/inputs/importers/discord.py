"""DiscordChatExporter's JSON: a file for each channel or thread, or for each part of one."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

import ijson

from ebb.inputs.importers.events import (
    BOTS,
    DELETED,
    PRIVATE,
    SYSTEM,
    UNNAMED,
    Action,
    Covered,
    Event,
    Item,
    LeftOut,
    Place,
    utc,
)
from ebb.inputs.importers.files import File, Utf8

# The exporter writes a number for a type that it has no name for, and some versions have none for a reply.
ACTIONS: dict[str, Action] = {"Default": "post", "Reply": "reply", "19": "reply"}
# Discord hands all deleted accounts' messages to one user, or for a while renames the account.
DELETED_USER = "456226577798135808"
DELETED_NAME = re.compile(r"Deleted User( [0-9a-f]{8})?|deleted_user_[0-9a-f]{12}")


def read(files: Sequence[File]) -> Iterator[Item]:
    for file in files:
        # Attachments are saved in folders named like this, and may be JSON too.
        if file.has_suffix(".json") and not file.path.parent.name.endswith("_Files"):
            yield from read_channel(file)


def read_channel(file: File) -> Iterator[Item]:
    head = head_of(file)
    if not (guild := head.get("guild")):
        return
    with file.open() as stream:
        channel = head["channel"]
        if ends := [utc(end) for end in (head.get("exportedAt"), head.get("dateRange", {}).get("before")) if end]:
            # The exporter's own time zone decides where a day ends, as it did for whoever chose the range.
            yield Covered(min(ends).date() - timedelta(days=1))
        is_thread = channel["type"].endswith("Thread")
        # A thread's `category` is the channel that it is in.
        channel_id, name = ("categoryId", "category") if is_thread else ("id", "name")
        place = Place(guild["id"], guild["name"], channel[channel_id], channel[name])
        for message in ijson.items(Utf8(stream), "messages.item"):
            if channel["type"].startswith("Direct"):
                yield LeftOut(PRIVATE)
            else:
                # A forum post is a thread whose first message has the thread's id.
                yield from events_of(message, place, in_thread=is_thread and message["id"] != channel["id"])


def head_of(file: File) -> dict[str, Any]:
    """All but the messages, which normally come last and so need not be parsed."""
    builder = ijson.ObjectBuilder()
    with file.open() as stream:
        for prefix, event, value in ijson.parse(Utf8(stream)):
            if not prefix.startswith(("messages", "item")):
                builder.event(event, value)
            elif prefix == "item" or (prefix == "messages" and {"guild", "channel"} <= builder.value.keys()):
                break
        return builder.value if isinstance(builder.value, dict) else {}


def events_of(message: dict[str, Any], place: Place, in_thread: bool) -> Iterator[Item]:
    time, action = utc(message["timestamp"]), ACTIONS.get(str(message["type"]))
    if action is None:
        yield LeftOut(BOTS if message["author"].get("isBot") else SYSTEM)
    else:
        action = "reply" if in_thread else action
        yield event_by(message["author"], place, message["id"], time, action, None)

    # A reaction has no time of its own, so it takes its message's.
    for reaction in message.get("reactions") or ():
        users, emoji = reaction.get("users") or (), reaction["emoji"].get("id") or reaction["emoji"]["name"]
        for user in users:
            yield event_by(user, place, f"{message['id']} {emoji} {user['id']}", time, "reaction", action)
        if reaction.get("count", 0) > len(users):
            yield LeftOut(UNNAMED, reaction["count"] - len(users))


def event_by(user: dict[str, Any], place: Place, key: str, time: datetime, action: Action, to: Action | None) -> Item:
    if user["id"] == DELETED_USER or DELETED_NAME.fullmatch(user["name"]):
        return LeftOut(DELETED)
    name = user.get("nickname") or user["name"]
    return Event(place, key, user["id"], name, time, action, to, BOTS if user.get("isBot") else None)
