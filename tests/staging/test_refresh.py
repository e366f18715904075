"""A refresh equals a rebuild, and never loses or mixes history."""

import shutil

import duckdb
import pandas as pd
import pytest

from feeds import MONTHS, export, feeds, month
from harness import Results, assert_same_results, dbt, ebb, refusal, run_arguments, score

COUNTS = ["+network_flows", "+call_flows"]
HEALTH = ["+network_health"]
RETENTION = 9  # Three late months, the new one, and five before them.


def test_twelve_monthly_refreshes_with_late_rows_and_expiry_equal_one_rebuild(tmp_path):
    settings = {"graph_months": 2, "min_edge_events": 3}
    for now in range(MONTHS - 12, MONTHS + 1):
        # Only the counts carry over from one run to the next.
        select = COUNTS if now < MONTHS else []
        refreshed = score(tmp_path / "refreshed", select=select, **export(tmp_path, now, now - RETENTION), **settings)
        assert "frozen" not in refreshed.output
    rebuilt = score(tmp_path / "rebuilt", **export(tmp_path, MONTHS), **settings)

    assert refreshed["event_refresh"].first_index.item() == 2025 * 12 + 8
    assert refreshed["network_health"].score_month.nunique() == MONTHS
    assert refreshed["subscriber_energy"].score_month.nunique() == MONTHS - 3
    assert_same_results(refreshed, rebuilt)
    assert list(refreshed.query("from runs order by started_at").status) == ["partial"] * 12 + ["complete"]


@pytest.fixture
def stored(once, tmp_path):
    """A folder that holds 15 months of networks, scored from tmp_path/events.parquet or its like."""

    def build(folder):
        score(folder, select=["+network_risk_published"], **export(folder, 15, only=["events"]))

    shutil.copytree(once("fifteen-months", build).folder, tmp_path / "out")
    return Results(tmp_path / "out")


def events(tmp_path, now, since=0):
    return export(tmp_path, now, since, only=["events"])


def test_months_whose_raw_context_is_gone_are_frozen_and_first_scores_stay(stored, tmp_path):
    flows, published = stored["network_flows"], stored["network_risk_published"]
    first_recounted = month(14).year * 12 + month(14).month - 1

    arguments = run_arguments(select=["+network_risk_published"], **events(tmp_path, 16, since=9))
    for _ in range(2):
        outcome = ebb("run", "--out", stored.folder, "--full-refresh", *arguments)
        assert "Counts before 2025-09 are frozen" in outcome.output

    frozen = f"from network_flows where month_index < {first_recounted} order by all"
    pd.testing.assert_frame_equal(
        stored.query(frozen), flows[flows.month_index < first_recounted].reset_index(drop=True)
    )
    assert stored["network_flows"].month_index.max() == first_recounted + 1
    kept = stored.query(f"from network_risk_published where score_month <= '{month(15)}' order by all")
    pd.testing.assert_frame_equal(kept, published)
    changed = "from network_health join network_risk_published as first using (network_id, score_month)"
    assert len(stored.query(f"{changed} where network_health.health_ratio != first.health_ratio")) > 0
    assert stored["network_risk_published"].run_id.nunique() == 2


@pytest.mark.parametrize(
    ("since", "settings", "message"),
    [
        (7, {"time_zone": "Asia/Tokyo"}, "ebb_time_zone has changed from UTC to Asia/Tokyo"),
        (7, {"events_values": {"view": "reply"}}, "the meaning of view has changed from view to reply"),
        (12, {}, "needs every row from 2025-05 on"),
    ],
)
def test_a_run_that_would_lose_or_mix_history_is_refused(stored, tmp_path, since, settings, message):
    before = stored.database.read_bytes()
    assert message in refusal(stored.folder, select=HEALTH, **events(tmp_path, 16, since), **settings)
    assert stored.database.read_bytes() == before


def test_a_month_that_has_lost_its_rows_is_refused(stored, tmp_path):
    settings = events(tmp_path, 16)
    rows = pd.read_parquet(settings["events"])
    rows[rows.occurred_at.dt.to_period("M") != "2025-08"].to_parquet(settings["events"])
    assert "lost over half of its rows for 2025-08" in refusal(stored.folder, select=HEALTH, **settings)


def test_another_feed_and_the_demo_are_not_joined_to_the_stored_one(stored, tmp_path):
    settings = events(tmp_path, 16, since=7)
    pd.concat([pd.read_parquet(settings["events"])] * 3).to_parquet(settings["events"])
    assert "looks like another feed" in refusal(stored.folder, select=HEALTH, **settings)
    assert "holds your own data" in refusal(stored.folder, "demo", demo_scale=0.05)


def test_another_file_under_the_same_name_is_refused_and_a_renamed_network_is_counted_again(tmp_path):
    settings = events(tmp_path, 12)
    rows = pd.read_parquet(settings["events"])
    score(tmp_path, select=COUNTS[:1], **settings)

    rows.assign(network_id="other " + rows.network_id).to_parquet(settings["events"])
    assert "lacks most of the stored networks" in refusal(tmp_path, select=COUNTS[:1], **settings)

    oldest = rows.sort_values("occurred_at").network_id.iloc[0]
    rows.replace({"network_id": {oldest: "renamed"}}).to_parquet(settings["events"])
    counted = score(tmp_path, select=COUNTS[:1], **settings)["network_flows"]
    assert set(counted.network_id) == set(rows.network_id) - {oldest} | {"renamed"}


def test_history_is_dropped_when_told_to(stored, tmp_path):
    score(stored.folder, select=["+network_risk_published"], drop_history=True, **events(tmp_path, 16, since=12))
    assert stored["network_risk_published"].score_month.min() == month(15)
    assert stored["network_health"].score_month.min() == month(13)


def test_new_settings_recount_every_month_while_the_raw_rows_remain(tmp_path):
    inputs, changed = export(tmp_path, 8), {"lookback_months": 3, "graph_months": 2}
    score(tmp_path / "changed", select=COUNTS, **inputs)
    recounted = score(tmp_path / "changed", select=COUNTS, **inputs, **changed)
    rebuilt = score(tmp_path / "rebuilt", select=COUNTS, **inputs, **changed)
    for table in ("network_flows", "call_flows"):
        in_order = f"select {', '.join(rebuilt[table].columns)} from {table} order by all"
        pd.testing.assert_frame_equal(recounted.query(in_order), rebuilt[table])


def test_rows_that_come_too_late_and_unreadable_new_ones_are_not_passed_over(tmp_path):
    rows = feeds()["events"].drop(columns=["arrived", "withdrawn"]).astype({"occurred_at": str})
    file = tmp_path / "events.csv"
    rows.to_csv(file, index=False)
    score(tmp_path, select=COUNTS[:1], events=file)
    rows.head(2).to_csv(file, index=False, header=False, mode="a")
    assert (
        "At least 2 new row(s) of events are dated before 2025-10"
        in score(tmp_path, select=COUNTS[:1], events=file).output
    )
    rows.assign(occurred_at="soon").to_csv(file, index=False, header=False, mode="a")
    assert "too many unreadable rows" in refusal(tmp_path, select=COUNTS[:1], events=file)


def test_plain_dbt_records_which_run_made_each_table_and_guards_the_database(stored, tmp_path):
    settings = events(tmp_path, 16)
    assert dbt(stored.folder, "run", "--select", "+network_health", **settings).success
    first, second = stored.query("from runs order by started_at").itertuples()
    makers = stored.query("select relation, arg_max(run_id, started_at) as run_id from run_outputs group by all")
    makers = makers.set_index("relation").run_id
    assert (makers["network_health"], makers["network_risk"]) == (second.run_id, first.run_id)
    assert (second.format_version, second.events_as_of) == (1, month(16))
    assert second.event_rows == len(pd.read_parquet(settings["events"]))
    assert '"ebb_min_mau": 10' in second.settings

    emptied = dbt(stored.folder, "run", "--empty", **settings)
    assert any("--empty would empty the results" in str(result.message) for result in emptied.result)
    assert len(stored["network_health"]) > 0
    with duckdb.connect(stored.database) as connection:
        connection.execute("update runs set format_version = 2")
    assert "A newer ebb wrote this database" in refusal(stored.folder, **settings)
