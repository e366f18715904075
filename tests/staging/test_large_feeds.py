"""Feeds that are reduced in batches, or whose sums outgrow a short integer."""

import duckdb
import pandas as pd

from staging.reading import HEADER, Reading, days, write

# 2.2 million events in each of three months, in time order.
EVENTS = """
    select
        'n' || n % 7 as network_id, 'u' || hash(n) % 40 || '-' || n // 1000000 as user_id,
        timestamp '2024-01-01' + to_seconds(n * 91 * 86400 // 6600000) as occurred_at,
        ['post', 'reply', 'reaction'][n % 3 + 1] as event_type
    from range(6600000) as events (n)
"""


def test_batches_count_what_one_pass_does(read, tmp_path):
    duckdb.sql(EVENTS).to_parquet(str(tmp_path / "ordered.parquet"))
    duckdb.sql(EVENTS).to_csv(str(tmp_path / "text.csv"))
    batched = read(events=tmp_path / "ordered.parquet")
    whole = Reading(tmp_path / "whole", events=tmp_path / "text.csv")

    assert [run["feed_batches"].batch.nunique() for run in (batched, whole)] == [3, 1]
    assert batched["network_flows"].events.sum() == 6_600_000
    pd.testing.assert_frame_equal(batched["network_flows"], whole["network_flows"])


def test_a_members_month_may_hold_billions_of_events(read, tmp_path):
    rows = (f"n,u,{day},post,1000000000" for day in days(1, rows=5))
    flows = read(events=write(tmp_path / "e.csv", f"{HEADER},event_count", *rows)).query("from network_flows")
    assert flows.creator_posts.sum() == flows.events.sum() == 5_000_000_000
