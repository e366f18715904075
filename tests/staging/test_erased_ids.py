"""Whom an id in the erased list stands for."""

import hashlib
import re

import duckdb

from harness import INTERNAL
from staging.reading import HEADER, write


def inputs(folder, users, erased):
    events = write(folder / "e.csv", HEADER, *(f"n,{user},2024-01-31,post" for user in users))
    return {"events": events, "members": True, "erased": write(folder / "x.csv", "id", *erased)}


def members(reading):
    return {user for (user,) in reading.rows("member_flows", "user_id")}


def test_an_address_goes_in_every_case_and_any_other_id_only_as_written(read, tmp_path):
    users = ["ann@example.org", "Ann@example.org", "aB3", "Ab3", "bob"]
    reading = read(**inputs(tmp_path, users, ["ANN@Example.org", "aB3", "nobody-here"]))
    assert members(reading) == {"Ab3", "bob"}
    assert re.search(r"1 id\(s\) to erase match nobody .*: no\.\.\.re\. ", "".join(reading.notices))

    # The list is remembered, and may stand, although only aB3's namesake is left.
    assert members(read(**inputs(tmp_path, ["aNN@example.org", "Ab3", "bob"], ["aB3"]))) == {"Ab3", "bob"}


def test_an_id_that_is_stored_only_in_another_case_is_refused_until_written_so(read, tmp_path):
    read(**inputs(tmp_path, ["annlee", "bob"], []))
    for _ in range(2):
        assert "only in another letter case: An...ee." in read(**inputs(tmp_path, ["bob"], ["AnnLee"])).error
    assert members(read(**inputs(tmp_path, ["annlee", "bob"], ["AnnLee", "annlee"]))) == {"bob"}


def test_a_phone_number_matches_in_any_spelling(read, tmp_path):
    feed = write(tmp_path / "c.csv", "from,to,date", *(f"0770090000{n},07700900009,2024-01-31" for n in (1, 2)))
    reading = read(calls=feed, phone_region="gb", erased=write(tmp_path / "x.csv", "id", "+44 7700 900001"))
    assert reading.rows("call_flows", "caller_id") == [("+447700900002",)]
    assert "match nobody" not in "".join(reading.notices)


def test_stored_digests_still_hold_and_an_address_that_they_missed_goes_when_listed_again(read, tmp_path):
    users = ["ann@example.org", "Bob@example.org", "Cy", "cy"]
    database = read(**inputs(tmp_path, users, [])).database
    with duckdb.connect(database) as db:
        for id_ in ("Ann@example.org", "Bob@example.org", "Cy"):
            digest = hashlib.md5(f"ebb:{id_}".encode()).hexdigest()
            db.execute(f"insert into {INTERNAL}.erased_ids select ?, 'earlier'", [digest])
    assert members(read(**inputs(tmp_path, users, ["Ann@example.org"]))) == {"cy"}
