"""A Slack workspace export: lists of members and channels, and a folder for each channel with a file for each day."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from itertools import groupby
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from ebb.inputs.importers.events import (
    BOTS,
    DELETED,
    NOBODY,
    PRIVATE,
    SYSTEM,
    UNNAMED,
    Action,
    Covered,
    Deactivated,
    Event,
    Item,
    LeftOut,
    Place,
    Refused,
)
from ebb.inputs.importers.files import File, json_records

DAY = re.compile(r"\d{4}-\d\d-\d\d\.json")
# Slack names the zip "Acme Slack export Jan 1 2024 - Mar 31 2024".
EXPORT_NAME = re.compile(r"([^/]+?) Slack export ")
EXPORT_END = re.compile(r" Slack export [^/]*? - (\w{3} \d\d? \d{4})")
# The subtypes that a person writes. Slack writes the rest, and keeps adding to them.
WRITTEN = {None, "me_message", "file_share", "file_comment", "thread_broadcast", "reply_broadcast"}


class Account(NamedTuple):
    name: str | None
    doubt: str | None = None


def read(files: Sequence[File]) -> Iterator[Item]:
    accounts = {"USLACKBOT": Account("Slackbot", BOTS)}
    teams: dict[PurePosixPath, Counter[str]] = defaultdict(Counter)
    channel_ids: dict[PurePosixPath, str] = {}
    private: set[PurePosixPath] = set()
    for file in files:
        if DAY.fullmatch(file.name):
            continue
        root = file.path.parent
        if file.name in ("users.json", "org_users.json"):
            with file.open() as stream:
                for user in json_records(stream):
                    accounts[user["id"]] = account_of(user)
                    teams[root][user.get("team_id") or ""] += 1
        elif file.name in ("channels.json", "groups.json"):
            with file.open() as stream:
                channel_ids |= {root / channel["name"]: channel["id"] for channel in json_records(stream)}
        elif file.name in ("dms.json", "mpims.json"):
            with file.open() as stream:
                private |= {root / chat.get("name", chat["id"]) for chat in json_records(stream)}
    yield from (Deactivated(user) for user, account in accounts.items() if account.doubt == DELETED)
    for root in teams:
        if end := EXPORT_END.search(str(root)):
            with suppress(ValueError):
                yield Covered(date.strptime(end[1], "%b %d %Y"))

    for folder, days in groupby((file for file in files if DAY.fullmatch(file.name)), lambda file: file.path.parent):
        place = Place(*workspace_of(folder, teams), channel_ids.get(folder, folder.name), folder.name)
        for file in days:
            with file.open() as stream:
                messages = json.load(stream)
                if folder in private:
                    yield LeftOut(PRIVATE, len(messages))
                else:
                    for message in messages:
                        yield from events_of(message, place, accounts)


def account_of(user: dict[str, Any]) -> Account:
    profile = user.get("profile") or {}
    name = profile.get("real_name") or user.get("real_name") or profile.get("display_name") or user.get("name")
    is_bot = user.get("is_bot") or user.get("is_app_user") or user["id"] == "USLACKBOT"
    return Account(name, BOTS if is_bot else DELETED if user.get("deleted") else None)


def workspace_of(channel: PurePosixPath, teams: Mapping[PurePosixPath, Counter[str]]) -> tuple[str, str]:
    """Its id is that of most members' team. Its name is only in the name that Slack gives the zip."""
    for root in channel.parents:
        if root in teams:
            named = EXPORT_NAME.search(str(root))
            return teams[root].most_common(1)[0][0], named[1] if named else "Slack"
    raise Refused(f"There is no users.json beside {channel}. Import the whole export, as Slack made it.")


def events_of(message: dict[str, Any], place: Place, accounts: Mapping[str, Account]) -> Iterator[Item]:
    subtype, stamp = message.get("subtype"), message["ts"]
    key, time = f"{place.channel_id} {stamp}", datetime.fromtimestamp(float(stamp), UTC)
    is_reply = message.get("thread_ts", stamp) != stamp or subtype in ("file_comment", "reply_broadcast")
    action: Action = "reply" if is_reply else "post"
    user = (message.get("comment") or {}).get("user") if subtype == "file_comment" else message.get("user")

    if subtype not in WRITTEN:
        yield LeftOut(BOTS if subtype == "bot_message" else SYSTEM)
    elif message.get("bot_id") and not (user and user in accounts and accounts[user].doubt == BOTS):
        yield LeftOut(BOTS)
    elif not user:
        yield LeftOut(NOBODY)
    else:
        # A guest from another workspace is in no list, but their messages carry a profile.
        name, doubt = accounts.get(user) or Account((message.get("user_profile") or {}).get("real_name"))
        yield Event(place, key, user, name, time, action, None, doubt)

    # A reaction has no time of its own, so it takes its message's.
    target = action if subtype in WRITTEN or subtype == "bot_message" else None
    for reaction in message.get("reactions") or ():
        users = reaction.get("users") or ()
        for user in users:
            name, doubt = accounts.get(user) or Account(None)
            yield Event(place, f"{key} {reaction['name']} {user}", user, name, time, "reaction", target, doubt)
        if reaction.get("count", 0) > len(users):
            yield LeftOut(UNNAMED, reaction["count"] - len(users))
