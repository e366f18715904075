"""The file itself: what it holds, how large it gets, and what it says when there is little to show."""

import base64
import hashlib
import re

import duckdb
import pytest
import yaml

from benchmarks.dashboard import inflate
from ebb.dashboard import write_report
from ebb.results import Results
from harness import PROJECT, dbt
from results.cases import case

EXAMPLE = {role: PROJECT / "seeds" / f"worked_example_{role}.csv" for role in ("events", "calls", "churn")}


def words(report):
    """What a reader sees without opening a page."""
    markup = re.sub(r"<(script|style).*?</\1>", "", report.read_text(encoding="utf-8"), flags=re.DOTALL)
    return " ".join(re.sub(r"<[^>]*>", "", markup).split())


def test_the_same_tables_in_another_order_give_the_same_bytes(reported, altered_report):
    def shuffle(connection):
        for (name,) in connection.sql("select table_name from duckdb_tables() where schema_name = 'main'").fetchall():
            connection.execute(f"create or replace table {name} as from {name} as row order by hash(row)")

    assert altered_report(shuffle).read_bytes() == reported("demo")[1].read_bytes()


def test_it_reads_only_public_relations_and_the_exposures_name_them(demo, once, tmp_path, monkeypatch):
    queries, rows = [], Results.rows
    monkeypatch.setattr(Results, "rows", lambda self, sql, **values: queries.append(sql) or rows(self, sql, **values))
    runs = [demo, case(once, "business"), case(once, "first_month")]
    for run in runs:
        write_report(run.database, tmp_path / "report.html")

    relations = [name for run in runs for name in run.query("from information_schema.tables").table_name]
    read = set(relations) & set(re.findall(r"\b(?:from|join) (\w+)", " ".join(queries)))
    exposures = yaml.safe_load((PROJECT / "models/_dashboard.yml").read_text())["exposures"]
    assert read == {ref.split("'")[1] for exposure in exposures for ref in exposure["depends_on"]}
    assert read <= {*demo.computed_relations, "report_campaign", "runs", "run_outputs"}


@pytest.mark.parametrize(("role", "exposure"), [("events", "networks"), ("calls", "subscribers")])
def test_one_half_alone_has_its_exposure_and_no_warning(tmp_path, role, exposure):
    customers = {"customers": ["everyone"]} if role == "calls" else {}
    parsed = dbt(tmp_path, "parse", "--warn-error", **{role: EXAMPLE[role]}, **customers)
    assert parsed.success, parsed.exception
    assert list(parsed.result.exposures) == [f"exposure.ebb.{exposure}_dashboard"]


def test_the_policy_allows_no_connection_and_only_the_files_own_scripts(demo):
    page = (demo.folder / "report.html").read_text(encoding="utf-8")
    policy = dict(rule.split(maxsplit=1) for rule in re.search(r'Policy" content="(.*?)"', page)[1].split("; "))
    scripts = re.findall(r'<script(?: type="text/plain" id="plotly")?>(.*?)</script>', page, flags=re.DOTALL)
    hashes = [f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'" for text in scripts]
    assert policy == {
        "default-src": "'none'",
        "base-uri": "'none'",
        "form-action": "'none'",
        "img-src": "data:",
        "style-src": "'unsafe-inline'",
        "script-src": " ".join(hashes),
    }


def test_it_holds_no_subscriber_beyond_the_lists_their_circles_and_the_inputs_findings(demo):
    month = "score_month = (select max(score_month) from subscriber_risk)"
    shown = demo.query(
        f"""with listed as (select subscriber_id from subscriber_risk
        where (should_contact or has_given_notice) and {month})
        from listed
        union select subscriber_a from call_edges where {month} and subscriber_b in (from listed)
        union select subscriber_b from call_edges where {month} and subscriber_a in (from listed)
        union select churner_id from subscriber_influences where {month}"""
    )
    embedded = set(re.findall(r"phone-\d+", (demo.folder / "report.html").read_text(encoding="utf-8")))
    assert embedded
    examples = re.findall(r"phone-\d+", " ".join(demo["input_quality"].example.dropna()))
    assert embedded <= {*shown.subscriber_id, *examples}


def test_fifty_thousand_networks_fit_in_15_mb_and_it_says_what_is_left_out(altered_report):
    def enlarge(connection):
        # Earlier months of features and subscribers never reach the page, and would only slow the test.
        for table in ("network_feature_health", "subscriber_risk", "subscriber_outcomes", "subscriber_energy"):
            connection.execute(f"delete from {table} where score_month < (select max(score_month) from {table})")
        windows = "main_ebb_internal.feature_windows"
        connection.execute(f"delete from {windows} where score_index < (select max(score_index) from {windows})")
        inflate(connection, networks=50_000, subscribers=20_000)
        connection.execute("update subscriber_risk set should_contact = true, reason = repeat(reason, 3)")
        connection.execute("update network_risk set segment = network_id")

    report = altered_report(enlarge)
    assert report.stat().st_size < 15_000_000
    page = report.read_text(encoding="utf-8")
    listed, pages = page.count("<td hidden>network-"), page.count('id="networks/')
    assert f"Only the first {pages} on this list have a page" in words(report)
    assert re.search(r"holds the first [\d,]+ of 2\d,\d+, .* ebb export contact_list", words(report))
    held = re.search(r"holds the first ([\d,]+) of 50,\d+, .* ebb export network_risk", words(report))[1]
    assert 5000 < int(held.replace(",", "")) <= listed


def test_a_missing_table_is_named_and_a_half_that_is_not_in_use_is_left_out(altered_report):
    def drop(connection):
        for table in ("subscriber_risk", "subscriber_outcomes", "network_risk", "report_verdict"):
            connection.execute(f"drop table {table}")
        connection.execute("update runs set status = 'partial'")

    said = words(altered_report(drop))
    assert "ubscriber" not in said
    assert "These results have no network_risk" in said
    assert "The run did not build the reports" in said
    assert "built only some of the tables" in said


def test_nobody_to_contact_still_lists_the_nearest(altered_report):
    report = altered_report(lambda connection: connection.execute("update subscriber_risk set should_contact = false"))
    assert "No offer is expected to save more than it costs" in words(report)
    assert report.read_text(encoding="utf-8").count('id="subscribers/') == 20


def test_an_empty_database_gives_a_page(tmp_path):
    duckdb.connect(tmp_path / "ebb.duckdb").close()
    write_report(tmp_path / "ebb.duckdb", tmp_path / "report.html")
    assert "These results hold no scores" in words(tmp_path / "report.html")
