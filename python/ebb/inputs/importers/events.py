"""What an importer yields."""

import re
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Literal, NamedTuple

type Action = Literal["post", "reply", "reaction"]

# Why something is left out, as the summary says it after a count.
BOTS = "by bots"
DELETED = "by deleted accounts"
SYSTEM = "joins and other system messages"
PRIVATE = "in direct messages"
UNNAMED = "reactions or votes that do not say by whom"
NOBODY = "with no author"
UNDATED = "with no believable date"

BOT_NAME = re.compile(r"\[bot\]|[-_ ](ro)?bot$|^(dependabot|renovate|github[- ]actions|jenkins|travis[- ]ci)$")
BOT_ADDRESS = re.compile(r"(no-?reply|do-?not-?reply|(mailer|bugzilla)-daemon|jenkins|jira|buildbot|(.*[-_])?bot)@")


class Refused(Exception):
    """An export cannot be imported. The message names the file and says what to do."""


class Place(NamedTuple):
    """Where something happened. The ids outlast a renaming, and the names are for display."""

    community_id: str
    community: str
    channel_id: str
    channel: str


class Event(NamedTuple):
    place: Place
    key: str  # The same in every export that holds this event, and no other event's.
    user_id: str
    user_name: str | None
    occurred_at: datetime
    event_type: Action
    target_type: Action | None = None
    doubt: str | None = None  # BOTS or DELETED, which is left out unless the user keeps it.


class Name(NamedTuple):
    """A member's name, where an export lists too many members to look them up in memory."""

    user_id: str
    user_name: str | None


class LeftOut(NamedTuple):
    reason: str
    events: int = 1


class Note(NamedTuple):
    """A sentence for the summary, about something that the export lacks."""

    text: str


class Covered(NamedTuple):
    """The export says that it runs to this day, which may be after its last event."""

    last_day: date


class EveryChannel:
    """The export holds whole communities, so a channel that it lacks was silent."""


class Deactivated(NamedTuple):
    """A member who has gone, and of whom an earlier export may have left events."""

    user_id: str


class Part(NamedTuple):
    """The events that follow are from this file or folder, which is taken to hold one community's."""

    path: str


type Item = Event | Name | LeftOut | Note | Covered | EveryChannel | Deactivated | Part


def utc(text: str) -> datetime:
    """An ISO 8601 time, which is in UTC unless it has an offset."""
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


@lru_cache(maxsize=10_000)
def bot_by_name(name: str, address: str = "") -> str | None:
    """For sources that do not mark their bots."""
    return BOTS if BOT_NAME.search(name.lower()) or BOT_ADDRESS.match(address) else None
