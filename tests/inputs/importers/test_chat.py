"""Slack and Discord."""

import json
from datetime import date

import pyarrow.parquet as pq
import pytest

from ebb.inputs.importers import store
from ebb.inputs.importers.events import BOTS, DELETED, PRIVATE, SYSTEM, UNNAMED, Refused
from inputs.importers.exports import PEOPLE, add, message, slack_export, stamp, stored, write, zipped

THREAD = stamp("2024-01-01 10:00")


def test_slack_messages_threads_and_reactions(export, out):
    liked = [{"name": "+1", "users": ["UBOB", "UBOT"], "count": 5}, {"name": "eyes", "users": ["UBOB"], "count": 1}]
    by_ann = [{"name": "+1", "users": ["UANN"], "count": 1}]
    messages = [
        message("UANN", "2024-01-01 10:00", thread_ts=THREAD, reactions=liked),
        message("UBOB", "2024-01-01 11:00", thread_ts=THREAD, reactions=by_ann),
        message("UBOB", "2024-01-02 10:00", thread_ts=THREAD, subtype="thread_broadcast"),
        message("UANN", "2024-01-03 10:00", subtype="file_share", bot_id=None),
        message(None, "2024-01-04 10:00", subtype="file_comment", comment={"user": "UBOB"}),
        message("UBOB", "2024-01-05 10:00", subtype="channel_join", reactions=by_ann),
        message("UBOB", "2024-01-06 10:00", subtype="a_subtype_of_the_future"),
        message("UANN", "2024-01-07 10:00", bot_id="B1"),
        message(None, "2024-01-08 10:00", subtype="bot_message"),
        message("USLACKBOT", "2024-01-09 10:00"),
        message("UGONE", "2024-01-10 10:00"),
        message("UGUEST", "2024-01-11 10:00", user_profile={"real_name": "Guest \ud83d"}),
    ]
    tally = add(out, "slack", slack_export(export, {"general": messages}))
    assert stored(out) == [
        ("UANN", "post", None),
        ("UBOB", "reaction", "post"),
        ("UBOB", "reaction", "post"),
        ("UANN", "reaction", "reply"),
        ("UBOB", "reply", None),
        ("UBOB", "reply", None),
        ("UANN", "post", None),
        ("UBOB", "reply", None),
        ("UANN", "reaction", None),
        ("UGUEST", "post", None),
    ]
    assert set(stored(out, "user_name")) == {("Ann Lee",), ("bob",), ("Guest ?",)}
    assert tally.left_out == {BOTS: 4, SYSTEM: 2, DELETED: 1, UNNAMED: 3}
    assert (tally.read, tally.added) == (20, 10)
    assert "secret" not in str(stored(out, "columns(* exclude occurred_at)"))


def test_slack_bots_and_deactivated_members_can_be_kept(export, out):
    slack_export(export, {"general": [message("UGONE", "2024-01-01"), message("UBOT", "2024-01-02", bot_id="B1")]})
    add(out, "slack", export, keep=[DELETED])
    assert stored(out, "user_id") == [("UGONE",)]
    add(out, "slack", export, keep=[BOTS])
    assert stored(out, "user_id") == [("UGONE",), ("UBOT",)]


def test_a_deactivated_members_rows_stay_and_count_again_once_past_the_month_that_is_scored(tmp_path, out):
    def counts(day, **options):
        people = [PEOPLE[0], PEOPLE[1] | {"deleted": True}]
        add(out, "slack", slack_export(tmp_path / day, {"general": [message("UANN", day)]}, people), **options)
        return [count for user, count in stored(out, "user_id, event_count") if user == "UBOB"]

    days = ["2024-01-05", "2024-02-05"]
    add(out, "slack", slack_export(tmp_path / "first", {"general": [message("UBOB", day) for day in days]}))
    # As 0.2.0 wrote it.
    earlier = pq.read_table(store.events_file(out)).drop_columns("event_count")
    pq.write_table(earlier.replace_schema_metadata({"by": "community"}), store.events_file(out))
    assert counts("2024-03-10") == [1, 0]
    assert counts("2024-01-10") == [0, 0]
    assert counts("2024-03-10", keep=[DELETED]) == [1, 1]
    assert counts("2024-03-10") == [1, 0]
    assert counts("2024-04-10") == [1, 1]


def test_slack_private_channels_count_and_direct_messages_do_not(export, out):
    day = [message("UANN", "2024-01-01")]
    lists = {
        "org_users.json": PEOPLE,
        "groups.json": [{"id": "G1", "name": "staff"}],
        "dms.json": [{"id": "D1"}],
        "mpims.json": [{"id": "G2", "name": "mpdm-ann--bob-1"}],
        "integration_logs.json": [],
    }
    write(export, lists | {f"{name}/2024-01-01.json": day for name in ("staff", "D1", "mpdm-ann--bob-1")})
    assert add(out, "slack", export).left_out == {PRIVATE: 2}
    assert stored(out, "feature") == [("staff",)]


def test_a_slack_zip_gives_its_name_and_its_last_day_however_it_was_packed(export, out, tmp_path):
    slack_export(export, {"C1 café": [message("UANN", "2024-03-28")]})
    write(export, {"__MACOSX/café/._2024-03-28.json": b"\0\5"})
    add(out, "slack", zipped(export, tmp_path / "Acme Slack export Jan 1 2024 - Apr 2 2024.zip", inside="copy/"))
    assert stored(out, "network_id, feature") == [("Acme", "café")]
    assert store.holdings(out)[2:] == (date(2024, 3, 28), date(2024, 3, 28), date(2024, 3, 31))
    assert add(out, "slack", export).repeated == 1
    assert stored(out, "network_id, feature") == [("Acme", "café")]


def test_a_slack_channel_without_its_export_is_refused(export, out):
    slack_export(export, {"general": [message("UANN", "2024-01-01")]})
    with pytest.raises(Refused, match=r"no users\.json beside .*general"):
        add(out, "slack", export / "general")


def user(number, name="ann", **more):
    return {"id": str(number), "name": name, "nickname": name.title(), "isBot": False, **more}


def said(number, author, kind="Default", time=None, **more):
    time = time or f"2024-01-{number:02}T10:00:00.5+00:00"
    return {"id": str(number), "type": kind, "timestamp": time, "content": "a secret", "author": author, **more}


def channel_file(messages, kind="GuildTextChat", number="100", name="general", **more):
    channel = {"id": number, "type": kind, "categoryId": "100", "category": "general", "name": name}
    return {"guild": {"id": "1", "name": "Makers"}, "channel": channel, **more, "messages": messages}


def test_discord_replies_threads_forums_and_overlapping_files(export, out):
    ann, bob = user(1), user(2, "bob")
    liked = [{"emoji": {"id": "", "name": "x"}, "count": 3, "users": [bob, user(9, "mee6", isBot=True)]}]
    messages = [
        said(1, ann, reactions=liked),
        said(2, bob, "Reply"),
        said(3, bob, "GuildMemberJoin"),
        said(4, user(456226577798135808, "Deleted User")),
        said(5, user(7, "deleted_user_0123456789ab")),
    ]
    thread = [said(6, ann, "21"), said(7, ann), said(8, bob, reactions=[{"emoji": {"name": "x"}, "count": 2}])]
    files = {
        "general.json": channel_file(messages),
        "latest.json": channel_file(messages[:2]),
        "thread.json": channel_file(thread, "GuildPublicThread", number="7", name="a secret title"),
        "dm.json": channel_file([said(9, ann)], "DirectTextChat"),
        "general.json_Files/attachment.json": "not JSON",
        "state.json": [{"messages": 3}],
    }
    tally = add(out, "discord", write(export, files))
    assert stored(out) == [
        ("1", "post", None),
        ("2", "reaction", "post"),
        ("2", "reply", None),
        ("1", "post", None),
        ("2", "reply", None),
    ]
    assert set(stored(out, "network_id, feature, user_name")) == {("Makers", "general", n) for n in ("Ann", "Bob")}
    assert (tally.repeated, tally.left_out) == (3, {BOTS: 2, UNNAMED: 4, SYSTEM: 2, DELETED: 2, PRIVATE: 1})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_discord_times_become_utc_and_its_range_finishes_a_month(export, out, encoding):
    span = {"dateRange": {"before": "2024-03-01T00:00:00-05:00"}, "exportedAt": "2024-05-11T08:31:07.7934471+00:00"}
    file = channel_file([said(1, user(1, "zoë"), time="2024-01-31T22:30:00-05:00")], **span)
    add(out, "discord", write(export, {"a.json": json.dumps(file, ensure_ascii=False).encode(encoding)}))
    assert stored(out, "occurred_at::varchar, user_name") == [("2024-02-01 03:30:00+00", "Zoë")]
    assert store.holdings(out).covered == date(2024, 2, 29)


def test_discord_channels_of_one_name_stay_apart_and_key_order_is_free(export, out):
    backwards = dict(reversed(channel_file([said(2, user(1))], number="200").items()))
    add(out, "discord", write(export, {"a.json": channel_file([said(1, user(1))]), "b.json": backwards}), by="channel")
    assert stored(out, "network_id, feature") == [("general", "all"), ("general (Makers)", "all")]
