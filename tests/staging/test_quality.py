"""Rows that cannot be used, and the faults that look like churn."""

import calendar
import datetime

import duckdb
import pytest

from harness import PROJECT, Results, dbt, ebb
from staging.reading import Reading, write

HEADER = "network_id,user_id,occurred_at,event_type"


def days(month, rows=200, first=1, last=None, year=2024):
    """Dates spread over some days of a month, the last one included."""
    last = last or calendar.monthrange(year, month)[1]
    return [datetime.date(year, month, last - row % (last - first + 1)) for row in range(rows)]


def events(folder, *months):
    return write(folder / "e.csv", HEADER, *(f"n,u,{day},post" for month in months for day in month))


def calls(folder, *months):
    return write(folder / "c.csv", "caller,callee,date", *(f"01,02,{day}" for month in months for day in month))


def observed(reading, model="event_months", column="is_observed"):
    """A letter for each finished month."""
    return "".join("y" if flag == "true" else "n" for _, flag in reading.rows(model, f"month_index, {column}"))


def test_unusable_rows_are_counted_and_no_user_id_is_stored(tmp_path):
    rows = [
        "n,secret1,2024-01-31,post,,1,",
        "n,secret1,2024-01-30,post,,1,",
        "n,secret1,2024-01-31,like,photo,1,4",
        "m,secret1,2024-01-31,post,,1,",
        "n,secret2,2024-01-31,post,,,",
        "n,secret2,2024-01-31,post,,,",
        "n,secret-bot,2024-01-31,post,,,",
        "n,,2024-01-31,post,,,",
        "n,secret3,soon,post,,,",
        "n,secret3,2999-01-01,post,,,",
        "n,secret3,2024-01-31,login,,,",
        "n,secret3,2024-01-31,post,,,0",
        "n,secret3,2024-01-31,post,,,2.6",
    ]
    reading = Reading(
        tmp_path,
        events=write(tmp_path / "e.csv", f"{HEADER},target_type,event_id,event_count", *rows),
        networks=write(tmp_path / "n.csv", "id,name,observed_until", "n,N,2023-01-31", " n,,2024-01-31"),
        excluded=write(tmp_path / "x.csv", "id", "secret-bot ", "secret-bot"),
        max_unreadable_share=0.5,
    )

    assert reading.rows("input_actions", "network_id, user_id, day(occurred_on), event_type, event_count") == [
        ("m", "secret1", "31", "post", "1"),
        ("n", "secret1", "30", "post", "1"),
        ("n", "secret1", "31", "reaction", "4"),
        ("n", "secret2", "31", "post", "1"),
        ("n", "secret2", "31", "post", "1"),
    ]
    found = [
        "repeat",
        "unknown target",
        "excluded id",
        "no id",
        "unreadable time",
        "future time",
        "unknown type",
        "zero count",
        "unreadable number",
    ]
    assert reading.findings("events") == dict.fromkeys(found, 1)
    assert all(finding in "".join(reading.notices) for finding in found)
    assert reading.rows("input_networks", "network_id, name, observed_until") == [("n", "N", "2024-01-31")]
    assert reading.findings("networks") == {"repeat": 1}
    assert reading.rows("event_months", "as_of") == [("2024-02-01",)]

    relations = reading.query(
        "select table_schema || '.' || table_name as name, table_type from information_schema.tables"
    )
    assert set(relations.table_type) == {"BASE TABLE"}
    assert [name for name in relations.name if "secret" in reading[name].to_csv()] == []


@pytest.mark.parametrize(
    ("months", "as_of", "expected", "findings"),
    [
        ([days(1), days(2), days(3, 50, last=9)], None, "yy", {"unfinished month": 50}),
        ([days(1), days(3)], None, "yny", {"missing month": 0}),
        ([days(1, 3), days(3, 3)], None, "yyy", {"quiet month": 0}),
        ([days(1), days(2, 2), days(3)], None, "yny", {"trickle month": 2}),
        ([days(1), days(2), days(3, 3)], None, "yyn", {"trickle month": 3}),
        ([days(1), days(2, 70, last=10)], "2024-04-01", "ynn", {"partial month": 70, "missing month": 0}),
        ([days(1), days(3, 70, first=20), days(4)], None, "ynny", {"partial month": 70, "missing month": 0}),
        ([days(1, last=1), days(2, 90, last=1)], "2024-03-01", "yy", {}),
        ([days(1, 2, year=1970), days(1), days(2), days(5, 1, year=2025)], None, "yy", {"stray time": 3}),
        ([days(1), days(2), days(3)], "2024-02-10", "y", {"unfinished month": 200, "after the as-of date": 200}),
    ],
)
def test_the_calendar_tells_a_broken_feed_from_a_collapse(read, tmp_path, months, as_of, expected, findings):
    reading = read(events=events(tmp_path, *months), as_of=as_of)

    assert observed(reading) == expected
    assert reading.findings("events") == findings
    assert reading.rows("input_events", "min(month_index)") == [(str(2024 * 12),)]


def test_as_of_is_never_later_than_today(read, tmp_path):
    before = datetime.datetime.now(datetime.UTC).date()
    [(as_of,)] = read(events=events(tmp_path, days(1)), as_of="2999-01-01").rows("event_months", "distinct as_of")

    assert str(before) <= as_of <= str(datetime.datetime.now(datetime.UTC).date())


def churn(folder, *months):
    dates = [day for month in months for day in month]
    return write(
        folder / "l.csv", "customer,churn_date", "stays,", *(f"{n + 1:02},{day}" for n, day in enumerate(dates))
    )


def test_a_churn_list_extends_the_calendar_and_its_strays_do_not(read, tmp_path):
    listed = churn(tmp_path, days(1, 1, year=2001), days(2, 30), days(3, 30), days(12, 1, year=2025))
    reading = read(calls=calls(tmp_path, days(1)), churn=listed)

    assert observed(reading, "call_months") == "ynn"
    assert observed(reading, "call_months", "is_churn_observed") == "nyy"
    assert reading.rows("input_churn", "count(*)") == [("62",)]


def test_outcomes_are_unknown_after_a_churn_list_ends(read, tmp_path):
    reading = read(calls=calls(tmp_path, *map(days, range(1, 7))), churn=churn(tmp_path, days(1, 6), days(2, 6)))

    assert observed(reading, "call_months", "is_churn_observed") == "yyynnn"
    assert reading.findings("churn") == {"no date": 1, "missing month": 0}


def test_a_roster_has_one_row_for_each_subscriber(read, tmp_path):
    roster = write(tmp_path / "r.csv", "msisdn;ltv;is_target", "01;12,5;Yes", "01 ;10;no", "02;;")
    reading = read(calls=calls(tmp_path, days(1)), subscribers=roster)

    assert reading.rows("input_subscribers", "subscriber_id, value, is_target") == [
        ("01", "12.5", "true"),
        ("02", None, "false"),
    ]


def test_a_fault_in_one_half_leaves_every_public_table(tmp_path):
    inputs = {"events": events(tmp_path, *map(days, range(1, 5))), "calls": calls(tmp_path, days(1))}
    listed = write(tmp_path / "l.csv", "id,date", "1,2024-03-31")

    outcome = dbt(tmp_path, "run", churn=listed, **inputs)

    [error] = [result.message for result in outcome.result if result.status == "error"]
    assert "No id in the churn input matches a caller or callee: its ids look like 1." in error
    built = [result.node for result in outcome.result if result.status == "success"]
    assert {node.name for node in built if getattr(node, "access", None) == "public"} == {"runs", "run_outputs"}


def test_the_command_reads_an_attached_relation_and_mentions_findings(tmp_path):
    with duckdb.connect(tmp_path / "warehouse.duckdb") as warehouse:
        warehouse.sql(f"""create table "Log" as from '{events(tmp_path, days(1), days(3))}'""")

    outcome = ebb(
        *("run", "--out", tmp_path / "out", "--attach", tmp_path / "warehouse.duckdb"),
        *("--events", "warehouse.main.log", "--select", "+input_quality"),
    )

    assert outcome.exit_code == 0, outcome.output
    assert "missing month (2024-02)" in outcome.output


def test_a_stale_feed_fails_the_freshness_test(tmp_path):
    today = datetime.datetime.now(datetime.UTC).date()
    inputs = {
        "events": events(tmp_path, days(1)),
        "calls": calls(tmp_path, [today - datetime.timedelta(n) for n in range(70)]),
    }

    outcome = dbt(tmp_path, "build", "--select", "+tag:freshness", max_age_days=7, **inputs)

    assert [(r.node.name, r.failures) for r in outcome.result if r.status == "fail"] == [("inputs_are_fresh", 1)]


def test_the_inputs_compile_on_an_empty_database(tmp_path):
    assert dbt(tmp_path, "compile", "--select", "path:models/staging").success


def test_another_project_gives_a_ref_and_a_source(tmp_path):
    project = tmp_path / "theirs"
    (project / "models").mkdir(parents=True)
    (project / "dbt_packages").mkdir()
    (project / "dbt_packages" / "ebb").symlink_to(PROJECT)
    write(project / "dbt_project.yml", "name: theirs", "profile: ebb")
    write(project / "models" / "sources.yml", "sources: [{name: raw, schema: main, tables: [{name: bots}]}]")
    write(project / "models" / "log.sql", f"select * from '{events(tmp_path, days(1), days(2))}'")
    write(project / "models" / "recent.sql", "{{ config(materialized='table') }}", "-- {{ ref('input_quality') }}",
          "{{ ebb.checked_rows('events', first_month=2024 * 12 + 1) }}")  # fmt: skip
    with duckdb.connect(tmp_path / "ebb.duckdb") as warehouse:
        warehouse.sql("create table bots as select 'bot' as id")

    inputs = {"events": "ref('log')", "excluded": "{{ source('raw', 'bots') }}"}
    outcome = dbt(tmp_path, "run", "--select", "+recent", project=project, **inputs)

    assert outcome.success, outcome.exception or [result.message for result in outcome.result]
    recent = Results(tmp_path).query(
        "select month_index, count(*) from recent where occurred_at >= '2024-02-01' group by all"
    )
    assert recent.to_numpy().tolist() == [[2024 * 12 + 1, 200]]
