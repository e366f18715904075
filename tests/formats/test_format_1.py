"""A folder of stored format 1 takes one more month after its older raw rows have expired, and loses nothing."""

import pandas as pd
import pytest

from feeds import month
from formats.stored import STORED_MONTHS, export, unpack
from harness import Results, ebb, score

NOW = STORED_MONTHS + 1
KEYS = {"network_flows": "network_id, feature, month_index", "call_flows": "month_index, caller_id, callee_id"}


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("format-1"))


@pytest.fixture(scope="module")
def refreshed(once):
    def build(folder):
        # The shortest retention that docs/operations.md allows: nine months of events and four of calls.
        score(unpack(folder).folder, customers="everyone", **export(folder, NOW, NOW - 9, NOW - 4))

    return Results(once("format-1-refreshed", build).folder / "out")


@pytest.fixture(scope="module")
def rebuilt(once):
    def build(folder):
        unpack(folder)
        score(folder, select=["+network_health", "+call_edges"], customers="everyone", **export(folder, NOW))

    return once("format-1-rebuilt", build)


def test_the_archive_is_what_the_old_release_wrote(stored):
    assert list(stored["runs"].format_version) == [1, 1]
    assert (
        stored["network_risk_published"].run_id.nunique() == stored["subscriber_risk_published"].run_id.nunique() == 2
    )


@pytest.mark.parametrize("table", KEYS)
def test_the_counts_equal_a_rebuild_from_every_raw_row(stored, refreshed, rebuilt, table):
    # Columns that later formats added are unknown for the months that only format 1 saw.
    query = f"select {', '.join(stored[table].columns)} from {table} order by {KEYS[table]}"
    assert rebuilt.query(query).month_index.nunique() == NOW
    pd.testing.assert_frame_equal(refreshed.query(query), rebuilt.query(query), check_exact=True)


@pytest.mark.parametrize("table", ["network_health", "call_edges"])
def test_so_do_the_tables_built_on_them(refreshed, rebuilt, table):
    pd.testing.assert_frame_equal(refreshed[table], rebuilt[table], check_exact=True)


@pytest.mark.parametrize("table", ["network_risk_published", "subscriber_risk_published", "runs", "run_outputs"])
def test_published_rows_and_the_log_of_runs_stay_as_they_were(stored, refreshed, table):
    before, old_runs = stored[table], tuple(stored["runs"].run_id)
    after = refreshed.query(f"select {', '.join(before.columns)} from {table} where run_id in {old_runs} order by all")
    pd.testing.assert_frame_equal(after, before, check_exact=True)


@pytest.mark.parametrize("table", ["network_risk_published", "subscriber_risk_published"])
def test_only_the_new_month_is_added_to_what_was_published(stored, refreshed, table):
    added = refreshed.query(f"from {table} where run_id not in {tuple(stored['runs'].run_id)}")
    assert set(added.score_month) == {month(NOW)}


def test_duckdb_1_can_open_the_refreshed_file_as_it_could_not_the_old(stored, refreshed):
    query = "select tags['storage_version'] as version from duckdb_databases() where database_name = 'ebb'"
    assert [results.query(query).version.item() for results in (stored, refreshed)] == ["v2.0.0+", "v1.0.0+"]


def test_the_refreshed_folder_has_a_dashboard(refreshed):
    assert ebb("report", "--out", refreshed.folder).exit_code == 0
    assert f"{month(NOW):%B %Y}" in (refreshed.folder / "report.html").read_text()
