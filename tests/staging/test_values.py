"""Times, numbers and words as people and programs write them. tests/inputs has the files that hold them."""

import os
import time

import duckdb
import pytest

from public_data import public_file
from staging.reading import HEADER, write

TIMES = {
    "2024-01-31": [
        "2024-01-31",
        "2024-01-31 23:30:00",
        "2024-01-31T23:30:00.123",
        "2024/01/31 23:30",
        "2024-1-31",
        "31/01/2024",
        "31.01.2024 11:30 PM",
        "31 Jan 2024",
        "January 31, 2024",
        "2024-02-01T00:30:00+02:00",
        "2024-02-01 00:30:00 +0200",
        "1706741999",
        "1706741999000",
    ],
    "2024-02-01": [
        "2024-01-31T23:30:00Z",
        "2024-01-31 23:30:00 UTC",
        "2024-01-31 18:30-05",
        "1706742000",
        "1706742000000000",
        "01/02/2024",
        "1-Feb-2024 00:00",
        "Wed Jan 31 23:30:00 +0000 2024",
        "Wed, 31 Jan 2024 18:30:00 -0500",
    ],
}


@pytest.fixture
def far_host_zone():
    before = dict(os.environ)
    os.environ["TZ"] = "Pacific/Kiritimati"
    time.tzset()
    yield
    os.environ.clear()
    os.environ.update(before)
    time.tzset()


def test_times_fall_on_their_day_in_the_chosen_zone(read, tmp_path, far_host_zone):
    expected = [(f"as {text}", day) for day, texts in TIMES.items() for text in texts]
    write(tmp_path / "in/a.csv", "from,to,time", *(f'"{name}",u,"{name[3:]}"' for name, _ in expected))
    typed = {
        "instant": ("timestamptz '2024-01-31 23:30:00+00'", "2024-02-01"),
        "clock": ("timestamp '2024-01-31 23:30:00'", "2024-01-31"),
        "milliseconds": ("1706742000000", "2024-02-01"),
        "compact": ("20240131", "2024-01-31"),
    }
    for name, (value, day) in typed.items():
        duckdb.sql(f"copy (select '{name}' caller, 1.0::double callee, {value} ts) to '{tmp_path}/in/{name}.parquet'")
        expected.append((name, day))

    reading = read(calls=tmp_path / "in", time_zone="Europe/Paris")

    assert reading.rows("call_flows", "caller_id, last_day") == sorted(expected)
    assert reading.rows("call_flows", "distinct callee_id") == [("1",), ("u",)]


def test_each_file_keeps_its_own_decimal_mark_and_date_order(read, tmp_path):
    german = ["a;z;03.04.2024;12,5", "b;z;30.04.2024;1.234", "c;z;30.04.2024;1 234,5"]
    american = ['d,z,4/3/2024,"1,234"', "e,z,4/30/2024,12.5", "f,z,4/30/2024,-1", "g,z,4/30/2024,1:02:03"]
    write(tmp_path / "de.csv", "from;to;date;duration", *german)
    write(tmp_path / "us.csv", "from,to,date,duration", *american, "h,z,4/30/2024,n/a")
    reading = read(calls=f"{tmp_path}/*.csv")

    assert reading.rows("call_flows where day(last_day) = 3", "caller_id") == [("a",), ("d",)]
    assert reading.rows("feed_history group by 1", "answered_seconds, sum(row_count)") == [
        ("12.5", "2"),
        ("1234.0", "2"),
        ("1234.5", "1"),
        ("3723.0", "1"),
        (None, "2"),
    ]


def test_everything_can_be_declared_and_stays_text(read, tmp_path):
    lines = [
        "wo:wer's {{ id }}:wann:was:auf:count",
        "Köln:Zoë:03/04/24:it's {{ 1 }}:it's {{ 1 }}:x",
        "Köln:Zoë:04/04/24:+1:comment:x",
        "Köln:Zoë:04/04/24:post::x",
    ]
    (tmp_path / "it's.txt").write_text("\n".join(lines), encoding="cp1252")
    names = {"network_id": "wo", "user_id": "wer's {{ id }}", "occurred_at": "WANN", "event_type": "was"}
    reading = read(
        events=tmp_path / "it's.txt",
        events_columns=names | {"target_type": "auf", "event_count": None},
        events_values={"it's {{ 1 }}": "post", "+1": "reaction", "post": "ignore"},
        events_date_format="%d/%m/%y",
        events_delimiter=":",
        events_encoding="windows-1252",
        as_of="2024-05-01",
    )

    counts = "network_id, creator_posts, creator_reactions, reply_reactions, day_bits"
    assert reading.rows("network_flows where feature = 'all'", counts) == [("Köln", "1", "1", "1", str(4 + 8))]
    assert reading.findings("events") == {"ignored type": 1}


def test_a_feed_without_types_is_plain_activity(read, tmp_path):
    reading = read(events=write(tmp_path / "e.csv", "tenant_id,user,date", "n,a,2024-01-31", "n,b,2024-01-31"))

    assert reading.rows("network_flows where feature = ''", "mau, creators") == [("2", "2")]


def test_copenhagen_as_published_is_the_same_calls(read):
    reading = read(calls=public_file("calls/copenhagen_as_published.csv"), as_of="1970-02-01")
    expected = duckdb.sql(f"""
        select count(*)::text, sum(duration_seconds) filter (duration_seconds > 0)::text
        from '{public_file("calls/copenhagen.parquet")}' where kind = 'call' and caller_id != callee_id
    """).fetchall()

    assert reading.rows("feed_ledger where is_used", "sum(row_count), sum(row_count * answered_seconds)") == expected


GOOD = "n,u,2024-01-31,post"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([HEADER, "n,u,03/04/2024,post"], ["ambiguous dates", "occurred_at", "03/04/2024", "ebb_events_date_format"]),
        ([f"{HEADER},count", f'{GOOD},"1,234"'], ["ambiguous numbers", "1,234", "ebb_events_decimal_mark"]),
        ([HEADER, GOOD, "n,u", GOOD], ["line 3", "fewer fields"]),
        ([HEADER], ["no usable rows"]),
        ([HEADER, "n,u,2024-01-15,post"], ["no finished month", "2024-01-15", "ebb_as_of"]),
        (
            [HEADER, GOOD, "n,u,2024-01-31,login", "n,u,2024-01-31,Create Doc", "n,4.47E+11,2024-01-31,post"],
            ["3 of 4", "Damaged id", "ebb_events_values to {Create Doc: post, login: post}"],
        ),
        ([HEADER, *[GOOD] * 5000, *["n,u,2024-02-29,post", "n,,2024-02-29,post"] * 25], ["25 of 50 rows of 2024-02"]),
    ],
)
def test_a_feed_in_doubt_is_refused(read, tmp_path, lines, words):
    error = read(events=write(tmp_path / "e.csv", *lines)).error

    assert error.startswith("The events input")
    assert [word for word in words if word not in error] == [], error


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"events": "raw.nowhere"}, "no such table or view"),
        ({"events": "e.csv", "events_columns": {"usr": "a"}}, "ebb's columns (network_id, user_id"),
        ({"events": "e.csv", "events_values": {"a": "comment"}}, "ebb's (post, reply, reaction, view, ignore)"),
    ],
)
def test_a_wrong_setting_is_refused(read, tmp_path, settings, words):
    assert read(events=write(tmp_path / "e.csv", HEADER, GOOD), command=["parse"]).error is None
    assert words in read(**settings).error
