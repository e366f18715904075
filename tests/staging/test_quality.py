"""Rows that cannot be used, and inputs that are relations."""

import datetime

import duckdb

from harness import PROJECT, Results, dbt, ebb
from staging.reading import HEADER, calls, days, events, write


def test_unusable_rows_are_counted_and_no_user_id_reaches_a_file(read, tmp_path):
    rows = [
        "n,qwerty1,2024-01-31,post,,1,",
        "n,qwerty1,2024-01-30,post,,1,",
        "n,qwerty1,2024-01-31,like,photo,1,4",
        "m,qwerty1,2024-01-31,post,,1,",
        "n,qwerty2,2024-01-31,post,,,",
        "n, qwerty2,2024-01-31,reply,,,",
        "n,qwerty-bot,2024-01-31,post,,,",
        ",qwerty3,2024-01-31,post,,,",
        "n,,2024-01-31,post,,,",
        "n,2024-01-31,qwerty3@example.com,post,,,",
        "n,qwerty3,2999-01-01,post,,,",
        "n,post,2024-01-31,qwerty,,,",
        "n,qwerty3,2024-01-31,post,,,0",
        "n,2,2024-01-31,post,,,qwerty3",
        ",,,,,,17",
    ]
    reading = read(
        events=write(tmp_path / "e.csv", f"{HEADER},target_type,event_id,event_count", *rows),
        networks=write(tmp_path / "n.csv", "id,name,observed_until", "n,N,2023-01-31", " n,,2024-01-31"),
        excluded=write(tmp_path / "x.csv", "id", "qwerty-bot ", "qwerty-bot"),
        max_unreadable_share=0.5,
        command=["run", "--select", "+network_flows", "+input_networks"],
    )

    counts = "network_id, mau, creator_posts, creator_replies, creator_reactions, day_bits >> 29"
    assert reading.rows("network_flows where feature = 'all'", counts) == [
        ("m", "1", "1", "0", "0", "2"),
        ("n", "2", "2", "1", "4", "3"),
    ]
    found = "repeat, unknown target, excluded id, no id, nobody, unreadable time, future time, unknown type"
    found = [*found.split(", "), "zero count", "unreadable number", "empty row"]
    assert reading.findings("events") == dict.fromkeys(found, 1)
    assert all(finding in "".join(reading.notices) for finding in found)
    assert reading.rows("input_networks", "network_id, name, observed_until") == [("n", "N", "2024-01-31")]
    assert reading.findings("networks") == {"repeat": 1}

    assert set(reading.query("from information_schema.tables").table_type) == {"BASE TABLE"}
    assert "qwerty" not in "".join(reading.notices)
    assert [file for file in reading.folder.rglob("*.*") if file.is_file() and b"qwerty" in file.read_bytes()] == []


def test_a_fault_in_one_half_leaves_every_public_table(tmp_path):
    inputs = {"events": events(tmp_path, *map(days, range(1, 5))), "calls": calls(tmp_path, days(1))}
    listed = write(tmp_path / "l.csv", "id,date", "x,2024-03-31")

    outcome = dbt(tmp_path, "run", churn=listed, **inputs)

    [error] = [result.message for result in outcome.result if result.status == "error"]
    assert "has no id that matches a caller or callee: its ids look like x." in error
    built = [result.node for result in outcome.result if result.status == "success"]
    assert {node.name for node in built if getattr(node, "access", None) == "public"} == {"runs", "run_outputs"}


def test_the_command_reads_an_attached_relation_and_mentions_findings(tmp_path):
    with duckdb.connect(tmp_path / "warehouse.duckdb") as warehouse:
        rows = f"""select 'n' as "Tenant ID", 'u' as author, strftime(occurred_at, '%d/%m/%Y') as date, '10:00' as time
            from '{events(tmp_path, days(1), days(3))}'"""
        warehouse.sql(f'create table "Log" as {rows}')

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
    write(project / "packages.yml", f"packages: [{{local: {PROJECT}}}]")
    write(project / "dbt_project.yml", "name: theirs", "profile: ebb")
    write(project / "models" / "sources.yml", "sources: [{name: raw, schema: main, tables: [{name: bots}]}]")
    write(project / "models" / "log.sql", f"select * from '{events(tmp_path, days(1), days(2))}'")
    with duckdb.connect(tmp_path / "ebb.duckdb") as warehouse:
        warehouse.sql("create table bots as select 'bot' as id")

    inputs = {"events": "ref('log')", "excluded": "{{ source('raw', 'bots') }}"}
    outcome = dbt(tmp_path, "run", "--select", "+network_flows", project=project, **inputs)

    assert outcome.success, outcome.exception or [result.message for result in outcome.result]
    assert list(Results(tmp_path).query("from network_flows where feature = 'all'").creator_posts) == [200, 200]
