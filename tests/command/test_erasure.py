"""People leave the output folder without a trace, and everyone else's history stays."""

import pandas as pd

from harness import ebb, run_arguments

HISTORY = {
    "call_flows": ["caller_id", "callee_id"],
    "subscriber_risk_published": ["subscriber_id"],
    "member_flows": ["user_id"],
    "member_risk_published": ["user_id"],
    "network_risk_published": [],
}


def traces(results, text):
    """The files and the relations that hold some text. DuckDB may compress it, so bytes alone could miss it."""
    files = [path.name for path in results.folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]
    tables = results.query("select schema_name || '.' || table_name as name from duckdb_tables()").name
    search = (f"select distinct '{name}' as name from {name} as r where contains(r::text, '{text}')" for name in tables)
    return files + list(results.query(" union all ".join(search)).name)


def run(results, *options, **settings):
    outcome = ebb("run", "--out", results.folder, *options, *run_arguments(**settings))
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def test_the_erased_leave_tables_that_the_run_does_not_build_and_stay_out(last_month, tmp_path):
    results, settings = last_month
    leaver = results.query("from subscriber_influences order by all").churner_id[0]
    subscriber = results.query("from subscriber_risk order by score_month desc, contact_rank").subscriber_id[0]
    member = results.query("from member_risk order by score_month desc, contact_rank").user_id[0]
    people = [leaver, subscriber, member]
    assert {"ebb.duckdb", "report.html"} <= {place for person in people for place in traces(results, person)}
    (tmp_path / "erased.csv").write_text("\n".join(["id", *people]))
    before = {table: results[table] for table in HISTORY}

    networks = {name: settings[name] for name in ("events", "members", "min_mau", "as_of")}
    assert "Erased 3 id(s)" in run(results, select=["+event_months"], erased=tmp_path / "erased.csv", **networks)
    assert [traces(results, person) for person in people] == [[], [], []]
    assert (results.folder / "report.html").exists()
    for table, ids in HISTORY.items():
        others = before[table][~before[table][ids].isin(people).any(axis="columns")].reset_index(drop=True)
        pd.testing.assert_frame_equal(results[table], others, check_dtype=False, obj=table)

    # Their raw rows are still there, and nothing but ebb remembers the request.
    assert "Erased" not in run(results, "--full-refresh", **settings)
    assert [traces(results, person) for person in people] == [[], [], []]


def test_turning_members_off_removes_every_id(last_month):
    results, settings = last_month
    assert "main.member_risk_published" in traces(results, "member-0")
    output = run(results, select=["+event_months"], **settings | {"members": False})
    assert "members from true to false" in output
    assert traces(results, "member-0") == []
    assert set(results["report_lift"].population) <= {"network", "subscriber"}
    assert not results["subscriber_risk_published"].empty
