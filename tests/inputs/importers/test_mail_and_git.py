"""Mailing lists and git clones."""

import gzip
import os
import subprocess

import pytest

from ebb.inputs.importers.events import BOTS, NOBODY, UNDATED, Refused
from ebb.inputs.importers.mbox import person
from inputs.importers.exports import add, stored, write


def mail(day, sender="ann@example.org", more="", date=None, body="Hello"):
    date = f"{day} Jan 2024 10:00:00 +0000" if date is None else date
    headers = f"From: {sender}\nDate: {date}\nMessage-ID:\n <{day}@example.org>\n{more}"
    return f"From someone at example.org  Mon Jan {day:2} 10:00:00 2024\n{headers}\n{body}\n\n"


@pytest.mark.parametrize(
    ("sender", "address", "name"),
    [
        ("Ann Lee <Ann@Example.ORG>", "ann@example.org", "Ann Lee"),
        ("ann at example.org (Lee, Ann (Sales))", "ann@example.org", "Lee, Ann (Sales)"),
        ("ann en example.org (=?ISO-8859-1?Q?G=F6ran?=)", "ann@example.org", "Göran"),
        ("ann at example.org (Ann <ann@home>)", "ann@example.org", "Ann <ann@home>"),
        ("ann at example.org", "ann@example.org", ""),
        ("Ann at Work <ann at example.org>", "ann@example.org", "Ann at Work"),
        ('"Lee, Ann" <ann@example.org>', "ann@example.org", "Lee, Ann"),
        ("Lee, Ann <ann@example.org>", "ann@example.org", "Ann"),
        ("=?no-such-code?Q?Ann?= <ann@example.org>", "ann@example.org", "=?no-such-code?Q?Ann?="),
        ("@nn @end|ng |rom ex@mp|e@org (Ann Lee)", "@nn @end|ng |rom ex@mp|e@org", "Ann Lee"),
    ],
)
def test_senders(sender, address, name):
    assert person(sender) == (address, name)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_posts_replies_and_what_is_neither(export, out, line_end):
    messages = [
        mail(1, body="From here on, no escaping.\nFrom: quoted@example.org\n\nFrom 10:30 to 11:00 in 2024"),
        mail(2, "ANN at example.org (Ann)", "In-Reply-To: <1@example.org>\n"),
        mail(3, more="Subject: [dev] RE: hello\n", date="whenever"),
        mail(4, "Bob Ray via dev <dev@example.org>", "Reply-To: Bob Ray <bob@example.org>\n"),
        mail(5, "dev at example.org (Cy Young via dev)"),
        mail(6, more="Auto-Submitted: auto-replied\n"),
        mail(7, "MAILER-DAEMON@example.org"),
        mail(8, ""),
        mail(9, date="1 Jan 2999 10:00:00 +0000"),
        mail(10, date="31 Jan 2024 23:30:00 -0800"),
    ]
    tally = add(out, "mbox", write(export, {"dev.mbox": "".join(messages).replace("\n", line_end)}))
    assert stored(out, "user_id, event_type, strftime(occurred_at, '%m-%d')") == [
        ("ann@example.org", "post", "01-01"),
        ("ann@example.org", "reply", "01-02"),
        ("ann@example.org", "reply", "01-03"),
        ("bob@example.org", "post", "01-04"),
        ("cy young", "post", "01-05"),
        ("ann@example.org", "post", "02-01"),
    ]
    assert tally.left_out == {BOTS: 2, NOBODY: 1, UNDATED: 1}


def test_a_list_is_named_by_its_header_its_file_or_its_folder(export, out):
    files = {
        "dev/2024-January.txt": mail(1),
        "dev/2024-January.txt.gz": gzip.compress(mail(1).encode()),
        "dev/2024q1.txt": mail(2),
        "dev/index.html": "<html>",
        "users-2024-01.mbox": mail(2),
        "inbox": mail(3, more="List-Id: Announcements <news.example.org>\n"),
    }
    add(out, "mbox", write(export, files), by="channel")
    assert stored(out, "network_id") == [("dev",), ("dev",), ("users",), ("news.example.org",)]
    assert add(out.with_name("as one"), "mbox", export).added == 3


def test_an_error_page_saved_as_a_month_is_refused(export, out):
    with pytest.raises(Refused, match=r"2024-February\.txt is not an mbox archive"):
        add(out, "mbox", write(export, {"2024-January.txt": mail(1), "2024-February.txt": "<html>Not found"}))


def git(clone, *arguments, author="Ann <ann@example.org>", day=1):
    name, _, address = author.removesuffix(">").partition(" <")
    environment = {"PATH": os.environ["PATH"], "GIT_AUTHOR_DATE": f"2024-01-{day:02}T23:30:00-05:00"}
    for role in ("AUTHOR", "COMMITTER"):
        environment |= {f"GIT_{role}_NAME": name, f"GIT_{role}_EMAIL": address}
    clone.mkdir(parents=True, exist_ok=True)
    subprocess.run(["git", *map(str, arguments)], cwd=clone, env=environment, check=True, capture_output=True)


def commit(clone, day, author="Ann <ann@example.org>"):
    git(clone, "commit", "--allow-empty", "-m", f"Change {day}", author=author, day=day)


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    clone = tmp_path_factory.mktemp("code") / "tool"
    git(clone, "init", "-b", "main")
    write(clone, {".mailmap": "Ann Lee <ann@example.org> <ann@laptop>\nAnn Lee <ann@example.org>\n"})
    git(clone, "add", ".")
    commit(clone, 1, "ann <ann@laptop>")
    git(clone, "branch", "release")
    commit(clone, 2, "Bob <Bob@Example.org>")
    commit(clone, 3, "dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>")
    git(clone, "switch", "release")
    git(clone, "cherry-pick", "--allow-empty", "-x", "main~")
    git(clone, "merge", "--no-ff", "-m", "Merge", "main", day=4)
    git(clone, "switch", "main")
    git(clone, "notes", "add", "-m", "A note", author="Notes <notes@example.org>")
    return clone


COMMITS = [
    ("ann@example.org", "Ann Lee", "post", "tool", 2),
    ("bob@example.org", "Bob", "post", "tool", 3),
    ("ann@example.org", "Ann Lee", "reply", "tool", 5),
]
SHOWN = "user_id, user_name, event_type, feature, day(occurred_at)"


def test_commits_on_every_branch_count_once_under_their_mailmap_name(clone, out, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(out))
    tally = add(out, "git", clone)
    assert stored(out, SHOWN) == COMMITS
    assert (tally.repeated, tally.left_out) == (1, {BOTS: 1})


@pytest.mark.parametrize(("option", "name"), [("--bare", "tool.git"), ("--no-checkout", "tool")])
def test_a_folder_of_clones_without_files_and_an_empty_one(clone, export, out, option, name):
    git(export, "clone", option, clone, name)
    git(export, "init", "empty")
    add(out, "git", export)
    assert stored(out, SHOWN) == COMMITS


def test_a_shallow_clone_is_pointed_out_and_a_damaged_one_refused(clone, export, out):
    git(export, "clone", "--depth", "1", clone.as_uri(), "tool")
    assert "--unshallow" in add(out, "git", export / "tool").notes[0]
    (export / "tool" / ".git" / "shallow").unlink()
    with pytest.raises(Refused, match=r"git cannot read .*tool"):
        add(out, "git", export / "tool")


def test_a_folder_inside_a_clone_is_not_taken_for_it(clone, out):
    with pytest.raises(Refused, match="is not a git clone"):
        add(out, "git", write(clone / "docs", {"a.md": "Hello"}))
    with pytest.raises(Refused, match="Use `ebb import git`"):
        add(out, "slack", clone)
