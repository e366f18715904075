"""Files as people, Windows and spreadsheets save them."""

import gzip
import json
import os
import time
from unicodedata import normalize

import duckdb
import pytest

from public_data import public_file
from staging.reading import write

HEADER = "network_id,user_id,occurred_at,event_type"
SAVED = {
    "plain": f"{HEADER}\n@,007,2024-01-15,post\n",
    "bom-crlf": f"\ufeff{HEADER}\r\n@,007,2024-01-15,post\r\n",
    "mixed-ends": f"{HEADER}\r\n@,007,2024-01-15,post\n",
    "cr": f"{HEADER}\r@,007,2024-01-15,post",
    "semicolons": "sep=;\nnetwork_id;user_id;occurred_at;event_type\n@;007;2024-01-15;post\n;;;\n",
    "tabs": "event_type\toccurred_at\tuser_id\tnetwork_id\npost\t2024-01-15\t007\t@\n",
    "title": f'Export of "events\nMade by,someone\n\n{HEADER}\n\n@,007,2024-01-15,post\n  \n\n',
    "words": '"Network ID", User Id ,occurredAt,EVENT TYPE,\n@, 007\u00a0, 2024-01-15 , POST ,\n',
    "synonyms": "community|author|created_at|action|id\n@|007|2024-01-15|Thread Start|1\n",
    "it's {quoted}": f'{HEADER},"it\'s, a ""note"""\n"@","007","2024-01-15","post","a,\nb"\n',
}


def test_every_way_of_saving_gives_the_same_row(read, tmp_path):
    for name, text in SAVED.items():
        (tmp_path / f"{name}.CSV").write_bytes(text.replace("@", name).encode())
    (tmp_path / "gzip.csv.gz").write_bytes(gzip.compress(SAVED["plain"].replace("@", "gzip").encode()))
    duckdb.sql(
        f"copy (select 'Post' AS type, '007' AS user, 'parquet' AS network, 1705276800 AS ts) to '{tmp_path}/p.parquet'"
    )

    reading = read(events=[f"{tmp_path}/*", f"{tmp_path}/plain.CSV"], as_of="2024-02-01")

    expected = [(name, "all", "007", "2024-01-15", "post") for name in sorted([*SAVED, "gzip", "parquet"])]
    assert reading.rows("input_events", "network_id, feature, user_id, occurred_on, event_type") == expected
    assert reading.findings("events") == {"empty row": 1}


def test_a_letter_is_the_same_however_it_is_composed(read, tmp_path):
    names = ["Zoë", "Андрей", "ゴルフ", "社区", "한글", "Ελλάδα"]
    spellings = [
        normalize(form, name) + padding for name in names for form in ("NFC", "NFD") for padding in ("", "\u200b")
    ]
    reading = read(events=write(tmp_path / "e.csv", HEADER, *(f"n,{user},2024-01-31,post" for user in spellings)))

    assert reading.rows("input_events", "distinct user_id") == [(name,) for name in sorted(names)]


def test_a_csv_feed_is_planned_as_large_so_that_no_join_holds_it_in_memory(read, tmp_path):
    reading = read(events=write(tmp_path / "e.csv", HEADER, "n,u,2024-01-31,post"))
    sql = next(reading.folder.rglob("compiled/**/input_events.sql")).read_text()
    plan = json.loads(reading.query(f"explain (format json) {sql}").explain_value.item())

    assert int(plan[0]["extra_info"]["Estimated Cardinality"]) > 10_000_000


def test_what_a_sniffer_would_miss_after_fifty_thousand_rows(read, tmp_path):
    usual = ["1,2,2024-01-15,3"] * 50_001
    late = ["007,+44,2024-01-31,2.6", '12e3,"5",2024-01-31,3', "12.0, 8,2024-01-31,3"]
    reading = read(calls=write(tmp_path / "calls.csv", "caller,callee,time,duration", *usual, *late))

    assert reading.rows("input_calls", "distinct caller_id, callee_id, answered_seconds") == [
        ("007", "+44", "2.6"),
        ("1", "2", "3.0"),
        ("12", "8", "3.0"),
        ("12e3", "5", "3.0"),
    ]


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
    write(tmp_path / "a.csv", HEADER, *(f'"{name}",u,"{name[3:]}",post' for name, _ in expected))
    typed = {
        "instant": ("timestamptz '2024-01-31 23:30:00+00'", "2024-02-01"),
        "clock": ("timestamp '2024-01-31 23:30:00'", "2024-01-31"),
        "milliseconds": ("1706742000000", "2024-02-01"),
        "compact": ("20240131", "2024-01-31"),
    }
    for name, (value, day) in typed.items():
        row = f"select '{name}' network_id, 1.0::double user_id, {value} ts, 'view' event_type"
        duckdb.sql(f"copy ({row}) to '{tmp_path}/{name}.parquet'")
        expected.append((name, day))

    reading = read(events=f"{tmp_path}/*", time_zone="Europe/Paris")

    assert reading.rows("input_events", "network_id, occurred_on") == sorted(expected)
    assert reading.rows("input_events", "distinct user_id") == [("1",), ("u",)]


def test_each_file_keeps_its_own_decimal_mark_and_date_order(read, tmp_path):
    write(
        tmp_path / "de.csv",
        "from;to;date;duration",
        "a;z;03.04.2024;12,5",
        "b;z;30.04.2024;1.234",
        "c;z;30.04.2024;1 234,5",
    )
    write(
        tmp_path / "us.csv",
        "from,to,date,duration",
        'd,z,4/3/2024,"1,234"',
        "e,z,4/30/2024,12.5",
        "f,z,4/30/2024,-1",
        "g,z,4/30/2024,1:02:03",
        "h,z,4/30/2024,n/a",
    )

    assert read(calls=f"{tmp_path}/*.csv").rows("input_calls", "caller_id, day(occurred_on), answered_seconds") == [
        ("a", "3", "12.5"),
        ("b", "30", "1234.0"),
        ("c", "30", "1234.5"),
        ("d", "3", "1234.0"),
        ("e", "30", "12.5"),
        ("f", "30", None),
        ("g", "30", "3723.0"),
        ("h", "30", None),
    ]


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_everything_can_be_declared_and_stays_text(read, tmp_path, encoding):
    lines = [
        "wo:wer's {{ id }}:wann:was:auf:count",
        "Köln:Zoë:03/04/24:it's {{ 1 }}:it's {{ 1 }}:x",
        "Köln:Zoë:04/04/24:+1:comment:x",
        "Köln:Zoë:04/04/24:post::x",
    ]
    (tmp_path / "e.txt").write_text("\n".join(lines), encoding=encoding)
    reading = read(
        events=tmp_path / "e.txt",
        events_columns={
            "network_id": "wo",
            "user_id": "wer's {{ id }}",
            "occurred_at": "WANN",
            "event_type": "was",
            "target_type": "auf",
            "event_count": None,
        },
        events_values={"it's {{ 1 }}": "post", "+1": "reaction", "post": "ignore"},
        events_date_format="%d/%m/%y",
        events_delimiter=":",
        events_encoding=encoding,
        as_of="2024-05-01",
    )

    assert reading.rows("input_events", "network_id, user_id, occurred_on, event_type, target_type") == [
        ("Köln", "Zoë", "2024-04-03", "post", "post"),
        ("Köln", "Zoë", "2024-04-04", "reaction", "reply"),
    ]
    assert reading.findings("events") == {"ignored type": 1}


def test_copenhagen_as_published_is_the_same_calls(read):
    reading = read(calls=public_file("calls/copenhagen_as_published.csv"), as_of="1970-02-01")
    expected = duckdb.sql(f"""
        select count(*)::text, sum(duration_seconds) filter (duration_seconds > 0)::text,
            count(distinct caller_id)::text
        from '{public_file("calls/copenhagen.parquet")}' where kind = 'call' and caller_id != callee_id
    """).fetchall()

    assert reading.rows("input_calls", "count(*), sum(answered_seconds), count(distinct caller_id)") == expected


GOOD = "n,u,2024-01-31,post"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([HEADER, "n,u,03/04/2024,post"], ["ambiguous dates", "occurred_at", "03/04/2024", "ebb_events_date_format"]),
        ([HEADER, "n,u,03/04/24,post"], ["ambiguous dates", "03/04/24"]),
        ([HEADER, "n,u,13/04/2024,post", "n,u,04/13/2024,post"], ["ambiguous dates"]),
        ([HEADER, "n,u,45306.5,post"], ["ambiguous dates", "45306.5", "spreadsheet"]),
        ([f"{HEADER},count", f'{GOOD},"1,234"'], ["ambiguous numbers", "1,234", "ebb_events_decimal_mark"]),
        ([HEADER, GOOD, f"{GOOD},extra"], ["line 3", "more fields", "extra"]),
        ([HEADER, GOOD, "n,u", GOOD], ["line 3", "fewer fields"]),
        ([f"{HEADER},note", f'{GOOD},"open', f"{GOOD},x"], ["line 2", "quote"]),
        (["Title", "network_id;who;occurred_at;type"], ["no column user_id", "network_id, who,", "ebb_events_columns"]),
        (["network_id,author,member,ts,type"], ["could be user_id", "member, author"]),
        ([HEADER, f"{GOOD}\r", "\r"], ["mixes CRLF and LF"]),
        ([HEADER], ["no usable rows"]),
        ([], ["is empty"]),
        ([HEADER, "n,u,2024-01-15,post"], ["no finished month", "2024-01-15", "ebb_as_of"]),
        ([HEADER, GOOD, "n,u,2024-01-31,login"], ["1 of 2", '"login"', "ebb_events_values"]),
        ([HEADER, "n,4.47E+11,2024-01-31,post"], ["Damaged id", "user_id"]),
        ([HEADER, *[GOOD] * 5000, *["n,u,2024-02-29,post", "n,,2024-02-29,post"] * 25], ["25 of 50 in 2024-02"]),
    ],
)
def test_a_file_in_doubt_is_refused(read, tmp_path, lines, words):
    error = read(events=write(tmp_path / "e.csv", *lines)).error

    assert error.startswith("The events input")
    assert [word for word in words if word not in error] == [], error


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_an_undeclared_encoding_is_refused(read, tmp_path, encoding):
    (tmp_path / "e.csv").write_text(f"{HEADER}\n{GOOD}\nKöln,u,2024-01-31,post\n", encoding=encoding)

    assert "ebb_events_encoding" in read(events=tmp_path / "e.csv").error


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"events": "nowhere.csv"}, "no file has that name"),
        ({"events": "raw.nowhere"}, "no such table or view"),
        ({"events": "e.csv", "events_columns": {"usr": "a"}}, "ebb's columns (network_id, user_id"),
        ({"events": "e.csv", "events_values": {"a": "comment"}}, "ebb's (post, reply, reaction, view, ignore)"),
    ],
)
def test_a_wrong_setting_is_refused(read, tmp_path, settings, words):
    assert read(events=write(tmp_path / "e.csv", HEADER, GOOD)).error is None
    assert words in read(**settings).error
