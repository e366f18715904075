"""A refresh equals a rebuild, and never loses or mixes history."""

import random
import shutil

import duckdb
import pandas as pd
import pytest

from feeds import MONTHS, export, feeds, month
from harness import Results, assert_same_results, dbt, refusal, score
from staging.reading import Reading, days, write
from staging.reading import events as plain_events

RETENTION = 9  # Three late months, the new one, and five before them.
KEPT = ["network_flows", "member_flows", "call_flows", "feed_calendar", "input_quality"]


def index(number):
    return month(number).year * 12 + month(number).month - 1


def assert_same_counts(actual, expected, tables=KEPT):
    for table in tables:
        pd.testing.assert_frame_equal(actual[table], expected[table], obj=table)


def test_monthly_refreshes_with_late_rows_and_expiry_equal_one_rebuild(tmp_path):
    settings = {"graph_months": 2, "min_edge_events": 3, "members": True}
    for now in range(MONTHS - 5, MONTHS):
        # Only the counts carry over from one run to the next.
        since = now - RETENTION if now > MONTHS - 5 else 0
        reading = Reading(tmp_path / "refreshed", **export(tmp_path, now, since), **settings)
        assert (reading.error, "frozen" in "".join(reading.notices)) == (None, False)
    refreshed = score(tmp_path / "refreshed", **export(tmp_path, MONTHS, MONTHS - RETENTION), **settings)
    rebuilt = score(tmp_path / "rebuilt", **export(tmp_path, MONTHS), **settings)

    assert refreshed.query("from feed_plan where input = 'events'").first_index.item() == index(MONTHS - 4)
    assert refreshed["network_health"].score_month.nunique() == MONTHS
    assert_same_results(refreshed, rebuilt)


@pytest.mark.parametrize("seed", [1, 2])
def test_any_delivery_in_pieces_repeats_and_corrections_ends_as_a_rebuild(read, tmp_path, seed):
    rng = random.Random(seed)
    pieces = []
    for name, rows in feeds().items():
        (tmp_path / name).mkdir()
        rows = rows[rows.occurred_at < month(10)].drop(columns=["arrived", "withdrawn"])
        by_time = rows.occurred_at.dt.to_period(rng.choice("MQ"))
        for number, (_, piece) in enumerate(rows.groupby([by_time, rows.index % 2])):
            pieces.append((tmp_path / name / f"{number}.{rng.choice(['csv', 'parquet'])}", piece))

    def deliver(file, rows):
        rows.to_csv(file, index=False) if file.suffix == ".csv" else rows.to_parquet(file, index=False)

    rng.shuffle(pieces)
    settings = {name: tmp_path / name for name in feeds()} | {"members": True, "graph_months": seed}
    for arrived in (0.5, 0.8, 0.9, 1):
        delivered = pieces[: round(arrived * len(pieces))]
        for file, rows in delivered:
            if not file.exists():
                deliver(file, rows)
        file, rows = rng.choice(delivered)
        person = "user_id" if "user_id" in rows else "caller_id"
        deliver(file, rows.assign(**{person: rows[person].sample(frac=1, random_state=seed).to_numpy()}))
        file, _ = rng.choice(delivered)
        shutil.copy(file, file.with_stem(f"{file.stem} ({arrived})"))
        refreshed = read(**settings)
        assert refreshed.error is None

    rebuilt = Reading(tmp_path / "rebuilt", **settings)
    assert_same_counts(refreshed, rebuilt, KEPT[:-1])
    assert [refreshed.findings(name) for name in feeds()] == [rebuilt.findings(name) for name in feeds()]


def test_only_what_changed_is_counted_again_and_counts_catch_up_with_the_ledger(read, tmp_path):
    def posts(reading):
        return list(reading.query("from network_flows where feature = 'all' order by month_index").creator_posts)

    folder = tmp_path / "in"
    for number in (2, 3, 5):
        plain_events(folder, days(number), name=f"{number}.csv")
    plain_events(folder, days(5), name="5 (1).csv")
    first = read(events=folder)
    assert (posts(first), first.findings("events")) == ([200] * 3, {"missing month": 0, "duplicate file": 0})

    unchanged = read(events=folder)
    assert (unchanged.first_counted("events"), posts(unchanged)) == (None, [200] * 3)
    assert not [file for file in (unchanged.folder / "target/run").rglob("*.sql") if "read_csv" in file.read_text()]

    plain_events(folder, days(4, 150), name="gap.csv")
    plain_events(folder, days(5, 900), name="spam.csv")
    assert read(events=folder, command=["run", "--select", "+feed_ledger"]).first_counted("events") == 2024 * 12 + 3
    assert posts(read(events=folder)) == [200, 200, 150, 1100]

    (folder / "spam.csv").unlink()
    plain_events(folder, days(1, 99), name="backfill.csv")
    assert posts(read(events=folder)) == [99, 200, 200, 150, 200]

    error = read(events=folder, command=["run", "--select", "network_flows"]).error
    assert "Select it with its parents, as +network_flows" in error


def test_a_feed_that_changes_between_its_two_readings_stops_the_run(tmp_path):
    class Interrupted(Reading):
        def hear(self, event):
            if event.info.name == "LogModelResult" and "feed_plan" in event.info.msg:
                plain_events(tmp_path, days(1), days(2, 150))

    feed = plain_events(tmp_path, days(1), days(2))
    assert "changed while it was being read, in 2024-02" in Interrupted(tmp_path / "out", events=feed).error


@pytest.fixture
def stored(once, tmp_path):
    """A folder that holds 15 months of networks, scored from tmp_path/events.parquet or its like."""

    def build(folder):
        score(folder, select=["+network_risk_published"], **export(folder, 15, only=["events"]))

    shutil.copytree(once("fifteen-months", build).folder, tmp_path / "out")
    return Results(tmp_path / "out")


def events(tmp_path, now, since=0):
    return export(tmp_path, now, since, only=["events"])


def test_months_whose_raw_context_is_gone_are_frozen_and_first_scores_stay(stored, read, tmp_path):
    flows, published = stored["network_flows"], stored["network_risk_published"]

    command = ["run", "--full-refresh", "--select", "+network_risk_published"]
    for _ in range(2):
        reading = read(command=command, **events(tmp_path, 16, since=9))
        assert "Counts before 2025-09 are frozen" in "".join(reading.notices)

    frozen = f"from network_flows where month_index < {index(14)} order by all"
    pd.testing.assert_frame_equal(stored.query(frozen), flows[flows.month_index < index(14)].reset_index(drop=True))
    assert stored["network_flows"].month_index.max() == index(15)
    kept = stored.query(f"from network_risk_published where score_month <= '{month(15)}' order by all")
    pd.testing.assert_frame_equal(kept, published)
    changed = "from network_health join network_risk_published as first using (network_id, score_month)"
    assert len(stored.query(f"{changed} where network_health.health_ratio != first.health_ratio")) > 0
    assert stored["network_risk_published"].run_id.nunique() == 2


@pytest.mark.parametrize(
    ("since", "settings", "change", "message"),
    [
        (7, {"time_zone": "Asia/Tokyo"}, None, "ebb_time_zone has changed from UTC to Asia/Tokyo"),
        (7, {"events_values": {"view": "reply"}}, None, "the meaning of view has changed from view to reply"),
        (12, {}, None, "needs every row from 2025-05 on"),
        (0, {}, lambda rows: rows[rows.occurred_at.dt.to_period("M") != "2025-08"], "half of its rows for 2025-08"),
        (7, {}, lambda rows: pd.concat([rows] * 3), "looks like another feed"),
        (0, {}, lambda rows: rows.assign(network_id="other " + rows.network_id), "lacks most of the stored networks"),
    ],
)
def test_a_run_that_would_lose_or_mix_history_is_refused(stored, read, tmp_path, since, settings, change, message):
    before = {table: stored[table] for table in ("network_flows", "feed_ledger")}
    inputs = events(tmp_path, 16, since)
    if change:
        change(pd.read_parquet(inputs["events"])).to_parquet(inputs["events"])

    assert message in read(**inputs, **settings).error
    assert_same_counts(stored, before, before)


def test_the_demo_is_not_joined_to_stored_data(stored):
    assert "holds your own data" in refusal(stored.folder, "demo", demo_scale=0.05)


def test_history_is_dropped_when_told_to(stored, tmp_path):
    score(stored.folder, select=["+network_risk_published"], drop_history=True, **events(tmp_path, 16, since=12))
    assert stored["network_risk_published"].score_month.min() == month(15)
    assert stored["network_health"].score_month.min() == month(13)


def test_new_settings_and_exclusions_recount_every_month_while_the_raw_rows_remain(read, tmp_path):
    inputs = export(tmp_path, 8)
    busiest = [rows.iloc[:, 1].mode()[0] for rows in feeds().values()]
    excluded = write(tmp_path / "x.csv", "id", *busiest)
    changed = {"lookback_months": 3, "graph_months": 2, "members": True, "excluded": excluded}
    read(**inputs)
    assert_same_counts(read(**inputs, **changed), Reading(tmp_path / "rebuilt", **inputs, **changed))


def test_plain_dbt_records_which_run_made_each_table_and_guards_the_database(stored, tmp_path):
    settings = events(tmp_path, 16)
    assert dbt(stored.folder, "run", "--select", "+network_health", **settings).success
    first, second = stored.query("from runs order by started_at").itertuples()
    makers = stored.query("select relation, arg_max(run_id, started_at) as run_id from run_outputs group by all")
    makers = makers.set_index("relation").run_id
    assert (makers["network_health"], makers["network_risk"]) == (second.run_id, first.run_id)
    assert (second.format_version, second.events_as_of) == (2, month(16))
    assert second.event_rows == len(pd.read_parquet(settings["events"]))
    assert '"ebb_min_mau": 10' in second.settings

    emptied = dbt(stored.folder, "run", "--empty", **settings)
    assert any("--empty would empty the results" in str(result.message) for result in emptied.result)
    assert len(stored["network_health"]) > 0
    with duckdb.connect(stored.database) as connection:
        connection.execute("update runs set format_version = 3")
    assert "A newer ebb wrote this database" in refusal(stored.folder, **settings)
