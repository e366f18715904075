"""Untidy values, which every engine must read as DuckDB does."""

import json
import random

from harness import dbt

VALUES = [
    *("2024-02-29", "2023-02-29", "1900-02-29", "2000-02-29", "2024-04-31", "2024-13-01", "2024-1-5", "2024/01/31"),
    *("2024-01-31 23:59:59", "2024-01-31T24:00:00", "2024-01-31 25:00:00", "2024-01-31 23:59:59.9999999", "2024.01.31"),
    *("2024-01-31T23:30:00Z", "2024-01-31 22:59:59.9999999+00", "2024-02-01 00:30+05:30", "2024-01-31 23:30:00 UTC"),
    *("2024/01/31 23:30:00 -0800", "2024-01-31 9:05:00,5 GMT", "2024-02-30T10:00:00Z", "2024-06-30 22:30:00+00:00"),
    *("31/01/2024", "01/31/2024", "03/04/2024", "3.4.2024 7:05 pm", "31/02/2024", "03/04/24", "03/04/69", "03/04/68"),
    *("31 Jan 2024", "JANUARY 31, 2024", "31 Foo 2024", "Wed, 31 Jan 2024 11:30 PM -0800", "2024-366", "2023-366"),
    *("Wed, 31 Jan 2024 18:30:00 -0500", "Wed Jan 31 23:30:00 +0000 2024"),
    *("20240131", "20240131233000", "202401", "1706743800", "1706743800000", "1706743800.5", "45322", "1e30", "1e999"),
    *("12", " 12 ", "12.0", "012", "+12", "-3", "1,234", "1.234,5", "1,234.5", "1 234", ".5", "5.", "1e3", "4.47E+11"),
    *("1:02:03", "0:00:07.5", ".", "-", "e5", "", " ", "NaN", "infinity", "now", "today", "n/a", "it's", "a\\b", "%s"),
    *("\u00a0padded\u200b", "\ufeffmarked", "e\u0301", "É", "two\nlines", "12\n", "abcd-ef-gh", "0000-01-01"),
]
PATTERNS = ["%d/%m/%y", "%Y%m%d", "%Y%m%d%H%M%S", "%Y%m", "%Y-%j", "%-d.%-m.%Y", "%a, %d %b %Y %I:%M %p %z"]
FORMATS = [None, "day_first", "month_first", "epoch_seconds", "epoch_milliseconds", "spreadsheet", *PATTERNS]
READERS = [
    *(f"read_day(tidy, {form!r})" for form in FORMATS),
    *(f"read_number(tidy, {mark!r}, true)" for mark in ("point", "comma", None)),
    *("read_id(column)", "read_label(column)", "is_damaged_id(column, 'given')", "is_blank('given')"),
    *("is_ambiguous_date('given')", "is_ambiguous_number('given')"),
]


def mistyped(values, count):
    """Seeded slips of one character."""
    rng = random.Random(1)
    for value in rng.choices([value for value in values if value], k=count):
        place = rng.randrange(len(value))
        yield value[:place] + rng.choice(["", *"0123456789-:/., x"]) + value[place + 1 :]


def usable(reader):
    """A reader's SQL, without the days that ebb leaves out as too early or in the future."""
    sql = f"{{{{ ebb.{reader} }}}}"
    in_range = f"case when {sql} between date '1900-01-01' and date '2200-01-01' then {sql} end"
    return in_range if reader.startswith("read_day") else sql


def readings(run, values):
    """What each reader makes of each value, on the engine that `run` calls."""
    columns = ", ".join(f"{usable(reader)} as reader_{n}" for n, reader in enumerate(READERS))
    rows = ", ".join(f"({n}, {{{{ ebb.quoted({json.dumps(value)}) }}}})" for n, value in enumerate(values))
    sql = f"""{{% set column, tidy = {{'sql': 'given', 'kind': 'text'}}, {{'sql': 'tidy', 'kind': 'text'}} %}}
        select {columns}
        from (select *, {{{{ ebb.read_label(column) }}}} as tidy from (values {rows}) as cells (n, given)) as tidied
        order by n"""
    outcome = run("show", "--quiet", "--limit", "-1", "--inline", sql, events="raw.events", time_zone="Europe/Paris")
    assert outcome.success, outcome.exception or [result.message for result in outcome.result]
    table = outcome.result.results[0].agate_table
    return {
        (value, reader): cell
        for value, row in zip(values, table, strict=True)
        for reader, cell in zip(READERS, row, strict=True)
    }


def assert_read_as_on_duckdb(run, folder, also=()):
    values = [*VALUES, *also, *mistyped(VALUES, 400)]
    actual, expected = readings(run, values), readings(lambda *a, **k: dbt(folder, *a, **k), values)
    # DuckDB forgives a few slips, such as 23:59: 9, that other engines count as unreadable.
    differences = {
        (value, reader): (cell, expected[value, reader])
        for (value, reader), cell in actual.items()
        if cell != expected[value, reader] and (cell is not None or value in VALUES or value in also)
    }
    assert not differences, differences
