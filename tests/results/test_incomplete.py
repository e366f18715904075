"""Results that are absent, partly built or of an earlier version give what they have, or a clear message."""

import shutil

import duckdb
import pandas as pd
import pytest

from ebb.command.summary import print_summary
from ebb.results.words import amount, percent, points, span
from formats.stored import unpack
from harness import ebb
from results.cases import MONTHS, case, latest


def test_a_folder_without_results_says_how_to_make_some(tmp_path):
    outcome = ebb("report", "--out", tmp_path)
    assert (outcome.exit_code, "ebb demo" in outcome.output) == (4, True)


def test_stored_format_1_is_exported_as_it_is_and_otherwise_asks_for_a_run(tmp_path):
    stored = unpack(tmp_path)
    for arguments in (["report"], ["explain", "network", "network-00001"], ["explain", "subscriber", "x"]):
        outcome = ebb(*arguments, "--out", stored.folder)
        assert (outcome.exit_code, "Repeat the `ebb run`" in outcome.output) == (1, True)
    for table, order in [("network_risk", "churn_probability desc"), ("subscriber_risk", "contact_rank")]:
        assert ebb("export", table, tmp_path / "list.parquet", "--latest", "--out", stored.folder).exit_code == 0
        assert pd.read_parquet(tmp_path / "list.parquet").iloc[0, 0] == latest(stored, table, order).iloc[0, 0]


@pytest.mark.parametrize(
    "change",
    [
        "drop table network_risk; drop table subscriber_risk",
        "delete from network_risk; delete from subscriber_risk",
        "drop table report_verdict; drop table network_levers; drop table call_edges; drop table report_campaign",
        "drop table network_feature_health; drop table network_health; drop table report_curves; drop table runs",
        "drop table subscriber_absences; drop table subscriber_months",
    ],
)
def test_missing_tables_never_end_in_a_crash(once, tmp_path, capsys, change):
    run = case(once, "business")
    with duckdb.connect(shutil.copy(run.database, tmp_path)) as connection:
        connection.execute(change)
    print_summary(tmp_path)
    assert "could not be read" not in capsys.readouterr().out
    assert ebb("report", "--out", tmp_path).exit_code == 0
    for population, id_ in [("network", "acct05"), ("subscriber", run["contact_list"].subscriber_id[0])]:
        outcome = ebb("explain", population, id_, "--out", tmp_path)
        assert outcome.exit_code == (4 if f"{population}_risk" in change else 0), outcome.output


def test_figures_are_written_without_misleading():
    shares = [None, 0, 0.004, 0.126, 0.996, 1]
    assert [percent(share) for share in shares] == ["", "0%", "<1%", "13%", ">99%", "100%"]
    assert [points(change) for change in (None, -0.004, -0.126, 0.02)] == ["", "0", "-13 pts", "+2 pts"]
    assert [amount(value) for value in (None, -0.001, 0.001, 9.126, 1234.6)] == ["", "0", "<0.01", "9.13", "1,235"]
    assert [span(MONTHS[10], MONTHS[last]) for last in (10, 11, 12)] == [
        "in November 2025",
        "from November to December 2025",
        "from November 2025 to January 2026",
    ]
