"""Discourse, GitHub and Stack Exchange."""

import gzip
import json

import duckdb
import pytest

from ebb.inputs.importers.discourse import WITHDRAWN
from ebb.inputs.importers.events import BOTS, DELETED, PRIVATE, SYSTEM, UNNAMED, Refused
from ebb.inputs.importers.github import OTHER, UNPLACED
from harness import PROJECT
from inputs.importers.exports import add, stored, write

HEADER = "action,post_id,post_number,category_id,category,user_id,username,created_at\n"


def post(number, username="Ann", topic=1, **more):
    time = f"2024-01-{number:02}T10:00:00.000Z"
    fields = {"post_number": number, "post_type": 1, "topic_id": topic, "user_id": 5, "created_at": time}
    return {"id": 100 * topic + number, "username": username, **fields, **more}


def test_discourse_topics_pages_and_single_posts(export, out):
    posts = [
        post(1, actions_summary=[{"id": 2, "count": 3}, {"id": 8, "count": 1}]),
        post(2, post_type=3),
        post(3, "system", user_id=-1),
        post(4, None),
        post(5, "anon12345678"),
        post(6, user_deleted=True),
    ]
    files = {
        "a-more-posts.json": {"id": 1, "post_stream": {"posts": [post(7, "ANN")]}},
        "b-topic.json": {"id": 1, "category_id": 4, "posts_count": 9, "post_stream": {"posts": posts}},
        "c-message.json": {"id": 2, "archetype": "private_message", "post_stream": {"posts": [post(1, topic=2)]}},
        "d-latest.json": {"latest_posts": [posts[0], post(8, "bob", topic=3, category_id=6)]},
        "e-post.json": post(9, "bob", topic=4),
        "site.json": {"categories": [{"id": 4, "name": "Support"}]},
    }
    tally = add(out, "discourse", write(export, files))
    assert stored(out, "user_id, event_type, feature") == [
        ("ann", "post", "Support"),
        ("ann", "reply", "Support"),
        ("bob", "reply", "category 6"),
        ("bob", "reply", "no category"),
    ]
    assert tally.left_out == {UNNAMED: 6, SYSTEM: 1, BOTS: 1, DELETED: 2, WITHDRAWN: 1, PRIVATE: 1}
    assert "have 2 more posts than the files hold" in tally.notes[0]


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_a_data_explorer_table_has_likes_and_overlaps_the_json(export, out, delimiter):
    rows = (
        "post,101,1,4,Support,5,Ann,2024-01-01 10:00:00 UTC\r\n\r\nlike,101,1,4,Support,6,bob,2024-02-01 09:00:00 UTC"
    )
    files = {"a.csv": "\ufeff" + (HEADER + rows).replace(",", delimiter), "b.json": post(1, category_id=4)}
    assert add(out, "discourse", write(export, files)).repeated == 1
    assert stored(out, "user_id, event_type, target_type, month(occurred_at), feature") == [
        ("ann", "post", None, 1, "Support"),
        ("bob", "reaction", "post", 2, "Support"),
    ]


def table(*posts):
    """Each post is its id, its author and its day of January."""
    return HEADER + "".join(f"post,{n},2,4,General,5,{who},2024-01-{day:02} 10:00:00 UTC\n" for n, who, day in posts)


@pytest.mark.parametrize("other", [(1, "cy", 5), (900, "ann", 2), (1, "bob", 1)])
def test_a_second_forum_is_refused_with_the_first_or_after_it(export, out, other):
    write(export, {"a.csv": table((1, "ann", 1), (2, "bob", 3)), "b.csv": table(other)})
    with pytest.raises(Refused, match=r"b\.csv has no post in common with .*a\.csv.*another --out"):
        add(out, "discourse", export)
    add(out, "discourse", export / "a.csv")
    with pytest.raises(Refused, match=r"b\.csv has no post in common with what was imported before"):
        add(out, "discourse", export / "b.csv")
    assert stored(out, "user_id") == [("ann",), ("bob",)]


def test_a_later_export_with_a_member_in_common_carries_the_forum_on(export, out):
    write(export, {"a.csv": table((1, "ann", 1), (2, "bob", 3)), "b.csv": table((3, "cy", 4), (4, "ann", 5))})
    assert [add(out, "discourse", export / name).added for name in ("a.csv", "b.csv")] == [2, 2]


def test_two_forums_pages_in_one_folder_are_refused(export, out):
    write(export, {"a.json": post(1), "b.json": post(2, "bob", id=101)})
    with pytest.raises(Refused, match="two different posts numbered 101"):
        add(out, "discourse", export)


def test_one_forums_exports_join_through_the_posts_that_they_share(export, out):
    posts = [(n, "ann", n) for n in range(1, 7)]
    files = {"first.csv": table(*posts[:2]), "a.csv": table(*posts[3:]), "b.csv": table(*posts[1:4]), "c.csv": HEADER}
    add(out, "discourse", write(export, files) / "first.csv")
    assert add(out, "discourse", *(export / name for name in ("a.csv", "b.csv", "c.csv"))).added == 4


def test_the_manuals_query_gives_what_the_importer_reads(tmp_path, out):
    query = (PROJECT / "docs" / "importing.md").read_text().split("```postgresql")[1].split("```")[0]
    with duckdb.connect() as db:
        db.execute("""
            create table posts as select *, 1 as post_type, false as hidden, null as deleted_at, now() as created_at
            from (values (1, 1, 1, 5), (2, 1, 2, null), (3, 2, 1, 5)) as t(id, topic_id, post_number, user_id);
            create table post_actions as select *, 1 as post_id, 5 as user_id, now() as created_at, null as deleted_at
            from (values (2), (8)) as t(post_action_type_id);
            create table topics as select *, null as deleted_at
            from (values (1, 'regular', 4), (2, 'private_message', null)) as t(id, archetype, category_id);
            create table categories as select 4 as id, 'Support' as name;
            create table users as select 5 as id, 'Ann' as username
        """)
        db.sql(query.replace(":since", "'2000-01-01'")).write_csv(str(tmp_path / "query.csv"))
    assert add(out, "discourse", tmp_path / "query.csv").left_out == {DELETED: 1}
    assert stored(out) == [("ann", "post", None), ("ann", "reaction", "post")]


def test_a_data_explorer_table_that_stops_at_the_limit_says_so(export, out):
    rows = "".join(f"post,{n},2,4,Support,5,Ann,2024-01-01 10:00:00 UTC\n" for n in range(10_000))
    assert "10,000 rows" in add(out, "discourse", write(export, {"a.csv": HEADER + rows})).notes[0]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", HEADER + "post,101,1,4,Supp", "Line 2 of .*a.csv is cut off"),
        ("a.csv", HEADER + "post,101,1,4,Support,5,Ann,01/02/2024 10:00", "Line 2 .* spreadsheet"),
        ("a.csv", "username,created_at\nann,2024-01-01", "lacks action, post_id"),
        ("a.json", '{"errors": ["Slow down"], "error_type": "rate_limit"}', "a.json holds Discourse's error.*Slow"),
    ],
)
def test_what_discourse_cannot_have_meant_is_refused(export, out, name, text, words):
    with pytest.raises(Refused, match=words):
        add(out, "discourse", write(export, {name: text}))


def account(login, kind="User"):
    return login and {"login": login, "id": len(login), "type": kind, "gravatar_id": ""}


def issue(number, login, path="issues", repository="Acme/tool", **more):
    url = f"https://github.com/{repository}/{path}/{number}"
    time = f"2024-01-{number:02}T10:00:00Z"
    return {"id": 50 + number, "number": number, "html_url": url, "user": account(login), "created_at": time, **more}


def comment(number, login, **more):
    record = issue(number, login) | {"html_url": f"https://github.com/Acme/tool/issues/1#issuecomment-{number}", **more}
    del record["number"]
    return record


@pytest.mark.parametrize(
    "pages",
    [
        lambda pages: "".join(map(json.dumps, pages)),
        json.dumps,
        lambda pages: "\n".join(json.dumps(record) for page in pages for record in page),
        lambda pages: "\r\n".join(map(json.dumps, pages)).encode("utf-16"),
    ],
    ids=["paginate", "slurp", "lines", "powershell"],
)
def test_github_pages_however_gh_wrote_them(export, out, pages):
    issues = [[issue(1, "Ann", reactions={"total_count": 3})], [issue(2, "bob", "pull", pull_request={})], []]
    comments = [[comment(3, "ann"), comment(4, None), comment(5, "ghost"), comment(6, "x", user=account("ci", "Bot"))]]
    files = {
        "issues.json": pages(issues),
        "pulls.json": pages([[issue(2, "bob", "pull", id=999)]]),
        "comments.json": pages(comments),
        "reviews.json": pages([[comment(7, "bob", created_at=None, submitted_at="2024-01-07T10:00:00Z")]]),
        "a-reactions.json": [{"id": 1, "content": "+1", "user": account("cy"), "created_at": "2024-01-08T10:00:00Z"}],
    }
    tally = add(out, "github", write(export, files))
    assert stored(out, "user_id, event_type") == [
        ("ann", "post"),
        ("bob", "post"),
        ("ann", "reply"),
        ("bob", "reply"),
        ("cy", "reaction"),
    ]
    assert set(stored(out, "network_id, feature")) == {("Acme", "tool")}
    assert (tally.repeated, tally.left_out) == (1, {DELETED: 2, BOTS: 1, UNNAMED: 2})


def test_a_github_reaction_is_not_guessed_into_one_of_two_repositories(export, out):
    reaction = {"id": 1, "content": "+1", "user": account("cy"), "created_at": "2024-01-08T10:00:00Z"}
    records = [issue(1, "ann"), issue(1, "bobby", repository="Acme/issues"), reaction]
    assert add(out, "github", write(export, {"all.json": records}), by="channel").left_out == {UNPLACED: 1}
    assert stored(out, "network_id") == [("issues",), ("tool",)]


def test_a_repository_that_gh_archive_lacks_was_silent(export, out):
    def opened(number, repository, day):
        where = {"repo": {"name": repository}, "created_at": f"{day}T10:00:00Z", "actor": {"id": 1, "login": "ann"}}
        return json.dumps(
            {"type": "IssuesEvent", "payload": {"action": "opened", "issue": {"id": number, "number": number}}, **where}
        )

    january = [opened(1, "acme/tool", "2024-01-31"), opened(2, "acme/docs", "2024-01-31")]
    write(export, {"1.json": "\n".join(january), "2.json": opened(3, "acme/tool", "2024-02-29")})
    assert [add(out, "github", export / name).added for name in ("1.json", "2.json")] == [2, 1]


def test_gh_archive_counts_openings_once_and_agrees_with_the_api(export, out):
    def event(kind, login, **payload):
        actor = {"id": len(login), "login": login}
        where = {"repo": {"name": "acme/tool"}, "created_at": "2024-01-02T10:00:01Z"}
        return json.dumps({"type": kind, "actor": actor, "payload": payload, **where})

    lines = [
        event("IssuesEvent", "ann", action="opened", issue=issue(1, "ann")),
        event("IssuesEvent", "boss", action="closed", issue=issue(1, "ann")),
        event("PullRequestEvent", "bob", action="opened", pull_request={"id": 9, "number": 2}),
        event("IssueCommentEvent", "ann", action="created", issue=issue(1, "ann"), comment=comment(3, "ann")),
        event("PullRequestEvent", "dependabot[bot]", action="opened", pull_request={"id": 8, "number": 4}),
        event("WatchEvent", "fan", action="started"),
    ]
    archive = write(export, {"2024-01-02-10.json.gz": gzip.compress("\n".join(lines).encode())})
    assert add(out, "github", archive).left_out == {OTHER: 2, BOTS: 1}
    write(export, {"api.json": [issue(1, "ann"), issue(2, "bob", "pull"), comment(3, "ann")]})
    assert add(out, "github", export / "api.json").repeated == 3
    assert stored(out, "user_id, event_type") == [("ann", "post"), ("bob", "post"), ("ann", "reply")]


@pytest.mark.parametrize("before", ["", json.dumps([issue(1, "ann")])])
def test_pages_that_end_in_githubs_error_are_refused(export, out, before):
    error = json.dumps({"message": "API rate limit exceeded", "documentation_url": "https://docs.github.com"})
    with pytest.raises(Refused, match=r"issues\.json .* error"):
        add(out, "github", write(export, {"issues.json": before + error}))


def dump(born, **tables):
    tables["Users"] = [f'Id="-1" CreationDate="{born}" DisplayName="Community"', 'Id="7" DisplayName="Ann &amp; Co"']
    return {
        f"{name}.xml": f'\ufeff<?xml version="1.0" encoding="utf-8"?>\r\n<{name.lower()}>\r\n'
        + "".join(f"  <row {row} />\r\n" for row in rows)
        + f"</{name.lower()}>"
        for name, rows in tables.items()
    }


def row(number, attributes):
    return f'Id="{number}" CreationDate="2024-01-{number:02}T10:00:00.000" {attributes}'


def test_stack_exchange_questions_answers_comments_and_bookmarks(export, out):
    posts = [
        row(1, 'PostTypeId="1" OwnerUserId="7"'),
        row(2, 'PostTypeId="2" OwnerUserId="7"'),
        row(3, 'PostTypeId="2" OwnerDisplayName="user99"'),
        row(4, 'PostTypeId="2" OwnerUserId="-1"'),
        row(5, 'PostTypeId="5" OwnerUserId="7"'),
    ]
    votes = [row(6, 'VoteTypeId="5" UserId="7"'), row(7, 'VoteTypeId="2"'), row(8, 'VoteTypeId="8" UserId="7"')]
    write(export, dump("2018-02-05", Posts=posts, Comments=[row(2, 'UserId="7"')], Votes=votes))
    tally = add(out, "stackexchange", export)
    assert stored(out, "event_type, target_type") == [("post", None), *[("reply", None)] * 2, ("reaction", "post")]
    assert set(stored(out, "user_name")) == {("Ann & Co",)}
    assert tally.left_out == {DELETED: 1, BOTS: 1, UNNAMED: 1, "bounties": 1, "tag wikis and other pages": 1}


def test_stack_exchange_sites_are_told_apart_by_their_content_and_not_their_folder(tmp_path, out):
    for folder, born in (("travel", "2011-06-21"), ("cooking", "2010-07-09"), ("travel-june", "2011-06-21")):
        files = dump(born, Posts=[row(1, 'PostTypeId="1" OwnerUserId="7"')])
        add(out, "stackexchange", write(tmp_path / folder, files))
    assert stored(out, "network_id") == [("cooking",), ("travel",)]
    assert len(set(stored(out, "user_id"))) == 2
    with pytest.raises(Refused, match=r"needs both Posts\.xml and Users\.xml"):
        add(out, "stackexchange", tmp_path / "travel" / "Posts.xml")
