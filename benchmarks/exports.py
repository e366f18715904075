"""Synthetic exports of each kind, with records about as long as real ones. Each is written as it is made."""

import gzip
import json
import random
import subprocess
import zipfile
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import batched, groupby
from pathlib import Path
from typing import Any, NamedTuple

PEOPLE, CHANNELS, DAYS = 5_000, 10, 1_500
WORDS = [f"{random.Random(n).getrandbits(8 + n % 24):x}" for n in range(2_000)]


class Message(NamedTuple):
    number: int
    person: int
    time: datetime
    is_reply: bool
    text: str


def messages(count: int) -> Iterator[Message]:
    rng = random.Random(0)
    for number in range(1, count + 1):
        time = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(seconds=number * DAYS * 86_400 // count)
        text = " ".join(rng.choices(WORDS, k=12))
        yield Message(number, int(PEOPLE * rng.random() ** 3), time, rng.random() < 0.6, text)


def write_list(path: Path, records: Iterable[Any], before: str = "", after: str = "") -> Path:
    with path.open("w") as file:
        file.write(f"{before}[")
        file.writelines(("," if n else "") + json.dumps(record) for n, record in enumerate(records))
        file.write(f"]{after}")
    return path


def slack(folder: Path, count: int) -> Path:
    def record(m: Message) -> dict[str, Any]:
        blocks = [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": [{"text": m.text}]}]}]
        profile = {"real_name": f"Person {m.person}", "image_72": f"https://example.org/{m.person:060}.png"}
        liked = [{"name": "+1", "users": [f"U{m.number % PEOPLE}"], "count": 1}] * (m.number % 4 == 0)
        stamps = {"ts": f"{m.time.timestamp():.6f}", **({"thread_ts": "1.0"} if m.is_reply else {})}
        return {
            "user": f"U{m.person}",
            "text": m.text,
            "blocks": blocks,
            "user_profile": profile,
            "reactions": liked,
            **stamps,
        }

    with zipfile.ZipFile(folder / "slack.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("users.json", json.dumps([{"id": f"U{n}", "team_id": "T1"} for n in range(PEOPLE)]))
        for day, of_day in groupby(messages(count), lambda m: m.time.date()):
            for channel, some in enumerate(batched(of_day, count // DAYS // CHANNELS + 1, strict=False)):
                archive.writestr(f"channel-{channel}/{day}.json", json.dumps(list(map(record, some))))
    return folder / "slack.zip"


def discord(folder: Path, count: int) -> Path:
    def record(m: Message) -> dict[str, Any]:
        roles = [{"id": "1423020172595298314", "name": "Member", "color": None, "position": 1}]
        author = {"id": str(10**17 + m.person), "name": f"person{m.person}", "nickname": f"Person {m.person}"}
        author |= {"discriminator": "0000", "avatarUrl": f"https://example.org/{m.person:060}.png"}
        return {
            **{"id": str(m.number), "type": "Reply" if m.is_reply else "Default", "timestamp": m.time.isoformat()},
            **{"content": m.text, "author": {**author, "isBot": False, "roles": roles}},
            **dict.fromkeys(("timestampEdited", "callEndedTimestamp", "isPinned")),
            **dict.fromkeys(("attachments", "embeds", "stickers", "reactions", "mentions", "inlineEmojis"), ()),
        }

    head = '{"guild":{"id":"1","name":"Makers"},"channel":{"id":"2","type":"GuildTextChat","name":"chat"},"messages":'
    return write_list(folder / "discord.json", map(record, messages(count)), head, "}")


def discourse(folder: Path, count: int) -> Path:
    def record(m: Message) -> dict[str, Any]:
        where = {
            "id": m.number,
            "topic_id": m.number // 5,
            "post_number": 1 + m.is_reply,
            "category_id": 1 + m.number % CHANNELS,
        }
        who = {"username": f"person{m.person}", "user_id": m.person, "created_at": m.time.isoformat()}
        return where | who | {"cooked": m.text * 8} | {f"other_field_{n}": False for n in range(40)}

    (folder / "discourse").mkdir()
    for page, some in enumerate(batched(messages(count), 50, strict=False)):
        write_list(folder / "discourse" / f"{page}.json", map(record, some), '{"latest_posts":', "}")
    return folder / "discourse"


def github(folder: Path, count: int) -> Path:
    def record(m: Message) -> dict[str, Any]:
        links = {f"link_{n}_url": f"https://api.github.com/users/person{m.person}/{n}" for n in range(12)}
        user = {"login": f"person{m.person}", "id": m.person, "type": "User", "gravatar_id": "", **links}
        url = f"https://github.com/acme/tool-{m.number % CHANNELS}/issues/{m.number}"
        return {"id": m.number, "html_url": url, "user": user, "created_at": m.time.isoformat(), "body": m.text * 4}

    return write_list(folder / "comments.json", map(record, messages(count)))


def stackexchange(folder: Path, count: int) -> Path:
    (site := folder / "site").mkdir()
    users = "".join(f'<row Id="{n}" DisplayName="Person {n}" />\n' for n in range(PEOPLE))
    (site / "Users.xml").write_text(f"<users>\n{users}</users>")
    with (site / "Posts.xml").open("w") as file:
        file.write("<posts>\n")
        for m in messages(count):
            who = f'OwnerUserId="{m.person}" CreationDate="{m.time:%FT%T}.000" Score="1" ContentLicense="CC BY-SA 4.0"'
            file.write(
                f'<row Id="{m.number}" PostTypeId="{1 + m.is_reply}" {who} Body="{f"&lt;p&gt;{m.text}" * 12}" />\n'
            )
        file.write("</posts>")
    return site


def mbox(folder: Path, count: int) -> Path:
    """As Pipermail keeps a list: a gzipped file for each month."""
    (folder / "dev").mkdir()
    for month, some in groupby(messages(count), lambda m: f"{m.time:%Y-%B}"):
        with gzip.open(folder / "dev" / f"{month}.txt.gz", "wt", compresslevel=1) as file:
            for m in some:
                sender, body = f"person{m.person} at example.org", f"> {m.text}\n" * 30
                answers = f"In-Reply-To: <{m.number - 1}@example.org>\n" * m.is_reply
                file.write(
                    f"From {sender}  {m.time.ctime()}\nFrom: {sender} (Person {m.person})\n"
                    f"Date: {format_datetime(m.time)}\nSubject: [dev] {m.text[:40]}\n{answers}"
                    f"Message-ID: <{m.number}@example.org>\n\n{body}\n"
                )
    return folder / "dev"


def git(folder: Path, count: int) -> Path:
    """Each commit rewrites one line in one of 400 files."""
    clone = folder / "tool.git"
    subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", clone], check=True)
    with (folder / "commits").open("w+") as file:
        for m in messages(count):
            who = f"Person {m.person} <person{m.person}@example.org> {m.time.timestamp():.0f} +0200"
            data = f"data {len(m.text)}\n{m.text}\n"
            file.write(f"commit refs/heads/main\ncommitter {who}\n{data}")
            file.write(f"M 644 inline part{m.number % 20}/file{m.number % 400}.txt\n{data}")
        file.seek(0)
        subprocess.run(["git", "fast-import", "--quiet"], cwd=clone, stdin=file, check=True)
    return clone
