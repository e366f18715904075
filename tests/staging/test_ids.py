"""Who an id is: its spellings, placeholders, phone numbers and both ends of a call."""

from unicodedata import normalize

import pytest

from staging.reading import HEADER, calls, days, write


def test_spellings_of_one_id_are_one_member_and_placeholders_are_nobody(read, tmp_path):
    names = ["Zoë", "Андрей", "ゴルフ", "社区", "한글", "Ελλάδα"]
    spellings = [normalize(form, name) + pad for name in names for form in ("NFC", "NFD") for pad in ("", "\u200b")]
    users = [*spellings, "007", "7", "12e3", "12.0", " 12", "Ann", "ann", "[deleted]", "Anonymous", "withheld", ""]
    rows = [*(f"Garden,{user},2024-01-31,post" for user in users), "garden,7,2024-01-31,post"]
    reading = read(events=write(tmp_path / "e.csv", HEADER, *rows), members=True)

    expected = dict.fromkeys(names, "4") | dict.fromkeys(["007", "7", "12e3", "Ann", "ann"], "1") | {"12": "2"}
    assert dict(reading.rows("member_flows where network_id = 'Garden'", "user_id, posts")) == expected
    assert reading.rows("network_flows where feature = ''", "network_id, mau") == [("Garden", "12"), ("garden", "1")]
    assert reading.findings("events") == {"nobody": 4, "ids differ in case": 32}
    assert "Garden and garden" in "".join(reading.notices)


def test_both_logs_of_a_call_are_one_call_in_any_spelling(read, tmp_path):
    rows = [
        "07700 900001,+447700900002,OUT,1,900",
        "7700900002,00447700900001,Incoming,1,900",
        "07700900001,07700900002,MO,2,10",
        "07700900001,+12025550123,in,2,20",
        "07700900001,+447700900001,out,3,0",
        "07700900001,BANK,in,4,0",
        "a,b,out,,0",
        "b,a,in,,0",
        "b,a,in,,0",
        "07700900001,07700900009,out,5,0",
    ]
    reading = read(
        calls=write(tmp_path / "c.csv", "from,to,direction,call_id,duration,date", *(f"{r},2024-01-31" for r in rows)),
        churn=write(tmp_path / "l.csv", "id,date", "7700900002,2024-01-31"),
        excluded=write(tmp_path / "x.csv", "id", "+44 7700 900009"),
        phone_region="gb",
    )

    assert reading.rows("call_flows", "caller_id, callee_id, events, long_calls_0, logged_by") == [
        ("+12025550123", "+447700900001", "1", "0", "2"),
        ("+447700900001", "+447700900002", "2", "1", "3"),
        ("BANK", "+447700900001", "1", "0", "2"),
        ("a", "b", "2", "0", "3"),
    ]
    assert reading.findings("calls") == {"repeat": 2, "self-call": 1, "excluded id": 1}
    assert reading.rows("input_churn", "subscriber_id") == [("+447700900002",)]


@pytest.mark.parametrize(
    ("callee", "leaver", "input"), [("+447700900001", "07700900002", "calls"), ("07700900003", "7700900003", "churn")]
)
def test_one_number_spelt_two_ways_is_refused(read, tmp_path, callee, leaver, input):
    rows = ["07700900001,07700900002,2024-01-31", f"07700900002,{callee},2024-01-31"]
    error = read(
        calls=write(tmp_path / "c.csv", "from,to,date", *rows),
        churn=write(tmp_path / "l.csv", "id,date", "07700900001,2024-01-31", f"{leaver},2024-01-31"),
    ).error

    assert error.startswith(f"The {input} input spells phone numbers in more than one way")
    assert callee in error
    assert "ebb_phone_region" in error


def test_a_roster_has_one_row_for_each_subscriber_and_attribute(read, tmp_path):
    lines = ["msisdn;ltv;is_target;Plan;ends;moans", "01;12,5;Yes;payg;31.03.2024;2", "01 ;10;no;;;", "02;;;;;1,5"]
    reading = read(
        calls=calls(tmp_path, days(1)),
        subscribers=write(tmp_path / "r.csv", *lines),
        subscriber_attributes=["plan", "ends", "moans"],
        command=["run", "--select", "+input_subscribers", "+input_attributes"],
    )

    assert reading.rows("input_subscribers", "subscriber_id, value, is_target") == [
        ("01", "12.5", "true"),
        ("02", None, "false"),
    ]
    assert reading.rows("input_attributes where label is not null", "subscriber_id, attribute, label, number, day") == [
        ("01", "ends", "31.03.2024", None, "2024-03-31"),
        ("01", "moans", "2", "2.0", None),
        ("01", "plan", "payg", None, None),
        ("02", "moans", "1,5", "1.5", None),
    ]


def test_a_leaver_stays_one_until_corrected_or_withdrawn(read, tmp_path):
    def leavers(*rows):
        listed = write(tmp_path / "l.csv", "id,date", *rows)
        return read(calls=feed, churn=listed).rows("input_churn", "subscriber_id, strftime(churned_on, '%m-%d')")

    feed = write(tmp_path / "c.csv", "from,to,date", *(f"{id},z,2024-06-30" for id in "abcde"))
    assert len(leavers("a,2024-02-01", "b,2024-02-02", "c,2024-02-03", "d,2024-06-05")) == 4
    assert leavers("b,2024-06-02", "c,Withdrawn", "d,2024-06-06") == [
        ("a", "02-01"),
        ("b", "02-02"),
        ("b", "06-02"),
        ("d", "06-06"),
    ]
