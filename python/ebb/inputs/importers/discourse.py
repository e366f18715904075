"""Discourse: the JSON of its API for topics, posts and categories, or the CSV of the manual's Data Explorer query."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ebb.inputs.importers.events import (
    BOTS,
    DELETED,
    PRIVATE,
    SYSTEM,
    UNNAMED,
    Action,
    Event,
    Item,
    LeftOut,
    Note,
    Part,
    Place,
    Refused,
    utc,
)
from ebb.inputs.importers.files import File, encoding_of, json_records

REGULAR_POST, LIKE = 1, 2
WITHDRAWN = "in deleted or hidden posts"
ANONYMISED = re.compile(r"anon\d{5,}")
COLUMNS = ("action", "post_id", "post_number", "category_id", "category", "user_id", "username", "created_at")
DATA_EXPLORER_ROWS = 10_000


@dataclass(slots=True)
class Topic:
    category_id: int | None = None
    is_private: bool = False
    posts: int = 0
    numbers_read: int = 0  # A bit for each post number.


@dataclass
class Forum:
    """What one file says that the posts in another need."""

    topics: dict[int, Topic] = field(default_factory=dict)
    categories: dict[str, str] = field(default_factory=dict)

    def place(self, category_id: object) -> Place:
        name = self.categories.get(str(category_id), f"category {category_id}") if category_id else "no category"
        return Place("", "Discourse", str(category_id or ""), name)

    def learn(self, record: dict[str, Any]) -> None:
        for category in record.get("category_list", record).get("categories") or ():
            for each in (category, *(category.get("subcategory_list") or ())):
                self.categories[str(each["id"])] = each["name"]
        for listed in [record] if "post_stream" in record else record.get("topic_list", {}).get("topics", ()):
            if "archetype" in listed or "category_id" in listed:
                topic = self.topics.setdefault(listed["id"], Topic())
                topic.category_id = listed.get("category_id")
                topic.is_private = listed.get("archetype") == "private_message"
                topic.posts = listed.get("posts_count") or 0


def read(files: Sequence[File]) -> Iterator[Item]:
    forum = Forum()
    tables = [file for file in files if file.name.endswith(".csv")]
    documents = [file for file in files if file.has_suffix(".json", ".jsonl") and not file.name.endswith(".csv")]
    for file in tables:
        yield Part(str(file.path))
        yield from read_table(file, forum)
    # Pages of /posts.json, the bulk of most exports, say nothing that another file needs.
    for file in (file for file in documents if b'"latest_posts"' not in file.head()):
        with file.open() as stream:
            for record in json_records(stream):
                forum.learn(record)
    for file in documents:
        yield Part(str(file.path.parent))
        with file.open() as stream:
            for record in json_records(stream):
                if "errors" in record:
                    raise Refused(f"{file.path} holds Discourse's error: {record['errors']!s:.120}. Fetch it again.")
                posts = record.get("post_stream", {}).get("posts") or record.get("latest_posts") or ()
                for post in [record] if "post_number" in record else posts:
                    yield from events_of(post, forum, record["id"] if "post_stream" in record else post["topic_id"])

    if missing := sum(max(0, topic.posts - topic.numbers_read.bit_count()) for topic in forum.topics.values()):
        yield Note(
            f"The topics in these files have {missing:,} more posts than the files hold. "
            "A topic's JSON stops at 20 posts: the pages of /posts.json have them all."
        )


def events_of(post: dict[str, Any], forum: Forum, topic_id: int) -> Iterator[Item]:
    topic = forum.topics.get(topic_id) or Topic()
    topic.numbers_read |= 1 << min(post["post_number"], 100_000)
    if topic.is_private:
        yield LeftOut(PRIVATE)
    elif post.get("post_type", REGULAR_POST) != REGULAR_POST:
        yield LeftOut(SYSTEM)
    elif post.get("deleted_at") or post.get("user_deleted") or post.get("hidden"):
        yield LeftOut(WITHDRAWN)
    else:
        yield event_of(post, post["id"], forum.place(post.get("category_id") or topic.category_id), is_like=False)
        if likes := sum(action.get("count", 0) for action in post.get("actions_summary", ()) if action["id"] == LIKE):
            yield LeftOut(UNNAMED, likes)


def read_table(file: File, forum: Forum) -> Iterator[Item]:
    with file.open() as stream:
        text = io.TextIOWrapper(stream, encoding_of(stream), newline="")
        header = text.readline()
        delimiter = max(",;\t", key=header.count)
        names = [name.strip().lower() for name in next(csv.reader([header], delimiter=delimiter), [])]
        if lacking := [name for name in COLUMNS if name not in names]:
            raise Refused(f"The first line of {file.path} lacks {', '.join(lacking)}. Use the query in the manual.")
        reader, rows = csv.reader(text, delimiter=delimiter, strict=True), 0
        for cells in (cells for cells in reader if "".join(cells).strip()):
            try:
                row = dict(zip(names, map(str.strip, cells), strict=True))
                forum.categories[row["category_id"]] = row["category"]
                is_like = {"post": False, "like": True}[row["action"].lower()]
                yield event_of(row, int(row["post_id"]), forum.place(row["category_id"]), is_like)
            except ValueError, KeyError:
                raise Refused(
                    f"Line {reader.line_num + 1} of {file.path} is cut off, or not as the query wrote it. "
                    "Download it again, and do not save it from a spreadsheet."
                ) from None
            rows += 1
        if rows == DATA_EXPLORER_ROWS:
            yield Note(f"{file.path} stops at Data Explorer's {rows:,} rows. Run the query again from its last date.")


def event_of(post: dict[str, Any], post_id: int, place: Place, is_like: bool) -> Item:
    time, user = utc(post["created_at"].removesuffix(" UTC")), (post.get("username") or "").lower()
    if not user or ANONYMISED.fullmatch(user):
        return LeftOut(DELETED)
    action: Action = "post" if int(post["post_number"]) == 1 else "reply"
    # Discourse's own accounts, such as system and discobot, have ids below zero.
    doubt = BOTS if int(post.get("user_id") or 0) < 0 else None
    name = post.get("name") or post["username"]
    if is_like:
        return Event(place, f"{post_id} {post['user_id']}", user, name, time, "reaction", action, doubt)
    # Another forum has the same post ids, but not on the same days.
    return Event(place, f"{post_id} {time.date()}", user, name, time, action, None, doubt)
