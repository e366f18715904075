"""GitHub: issues, pull requests, comments, reviews and reactions from its REST API, or GH Archive's events.

An owner is a community, and its repositories are the channels.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from ebb.inputs.importers.events import (
    BOTS,
    DELETED,
    UNNAMED,
    Action,
    Event,
    EveryChannel,
    Item,
    LeftOut,
    Place,
    Refused,
    bot_by_name,
    utc,
)
from ebb.inputs.importers.files import File, json_records

OTHER = "stars, forks, pushes and other events that are not conversation"
UNPLACED = "reactions that could belong to several repositories"
REPOSITORY = re.compile(r"/([^/]+/[^/]+)/(?:issues|pulls?|commit|discussions)/[^/]+(?:/files)?$")
# For each type of event that is conversation, the part of its payload that the REST API would give.
PAYLOADS = {
    "IssuesEvent": "issue",
    "PullRequestEvent": "pull_request",
    "DiscussionEvent": "discussion",
    "IssueCommentEvent": "comment",
    "PullRequestReviewCommentEvent": "comment",
    "CommitCommentEvent": "comment",
    "PullRequestReviewEvent": "review",
}


def read(files: Sequence[File]) -> Iterator[Item]:
    repositories: set[str] = set()
    with_reactions: dict[File, None] = {}
    reactions, is_archive = 0, False
    for file in files:
        if file.has_suffix(".json", ".jsonl", ".ndjson") or (not file.path.suffix and b'"login"' in file.head()):
            with file.open() as stream:
                for record in json_records(stream):
                    if "payload" in record:
                        is_archive = True
                        yield archived(record)
                    elif is_reaction(record):
                        with_reactions[file] = None
                    elif "user" in record:
                        if not (found := REPOSITORY.search(record.get("html_url") or record["url"])):
                            raise KeyError("html_url")
                        repositories.add(found[1])
                        reactions += (record.get("reactions") or {}).get("total_count", 0)
                        yield event_of(record, found[1], "post" if "number" in record else "reply")
                    elif "documentation_url" in record:
                        raise Refused(f"{file.path} holds GitHub's error: {record['message']!s:.120}. Fetch it again.")

    # A reaction says who and when, but not where or to what.
    for file in with_reactions:
        with file.open() as stream:
            for record in filter(is_reaction, json_records(stream)):
                reactions -= 1
                yield event_of(record, min(repositories), "reaction") if len(repositories) == 1 else LeftOut(UNPLACED)
    if is_archive and not repositories:
        yield EveryChannel()
    if reactions > 0:
        yield LeftOut(UNNAMED, reactions)


def is_reaction(record: dict[str, Any]) -> bool:
    return "content" in record and "user" in record


def archived(event: dict[str, Any]) -> Item:
    part, payload = PAYLOADS.get(event["type"]), event["payload"]
    if part is None or payload.get("action", "created") not in ("opened", "created"):
        return LeftOut(OTHER)
    # Since 2025 some payloads are cut down to little more than a number.
    record = {"user": event["actor"], "created_at": event["created_at"], **payload[part]}
    return event_of(record, event["repo"]["name"], "reply" if part in ("comment", "review") else "post")


def event_of(record: dict[str, Any], repository: str, action: Action) -> Item:
    user = record["user"] or {"login": "ghost"}
    login = user["login"]
    if login == "ghost":
        return LeftOut(DELETED)
    if not (written := record.get("submitted_at") or record.get("created_at")):
        return LeftOut("reviews that are not yet submitted")
    # A pull request has one id as an issue and another as a pull request, and a repository can be renamed.
    # So it goes by its number, author and minute: an event's time may be a second after the record's.
    which = f"{record['number']} {user.get('id')}" if action == "post" else record["id"]
    doubt = BOTS if user.get("type") == "Bot" else bot_by_name(login)
    time = utc(written)
    key = f"{action} {which} {time.timestamp() // 60}"
    return Event(place_of(repository), key, login.lower(), login, time, action, None, doubt)


@lru_cache(maxsize=1000)
def place_of(repository: str) -> Place:
    owner, _, name = repository.partition("/")
    return Place(owner.lower(), owner, name.lower(), name)
