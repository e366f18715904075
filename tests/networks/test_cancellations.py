"""Accounts, scored against their cancellations with default settings."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from harness import score
from reference.trends import assert_reasons_are_true, monthly_mau

MONTHS = pd.date_range("2023-01-01", periods=24, freq="MS")
AS_OF = "2025-01-10"
# Each month's MAU from the first month on, and the days on which it cancelled.
BY_HAND = {
    "one seat": ([1] * 24, []),
    "new": ([0] * 23 + [4], []),
    "silent": ([9] * 14, []),
    "gone": ([9] * 11, ["2023-10-15"]),
    "returned": ([9] * 8 + [0] * 4 + [9] * 12, ["2023-08-20"]),
    "twice": ([9] * 8 + [0] * 4 + [9] * 8, ["2023-08-20", "2024-08-31"]),
    "just gone": ([9] * 24, ["2025-01-03"]),
    "notice": ([9] * 24, ["2025-03-31"]),
    "fading": ([27] * 22 + [18, 14], []),
    "never used": ([], []),
    "less use": ([1] * 24, []),
}


def usage(network, sizes):
    days = MONTHS[: len(sizes)].repeat(sizes)
    users = [user for size in sizes for user in range(size)]
    return pd.DataFrame({"network_id": network, "user_id": users, "occurred_at": days + pd.Timedelta(days=27)})


def simulated(rng, count):
    """Accounts of 1 to 200 seats. One in 50 cancels each month, and two in three of those lose their users first."""
    for number in range(count):
        seats, start = round(200 ** rng.random()), rng.choice([0, rng.integers(20)])
        end = start + rng.geometric(0.02)
        months_left = end - np.arange(len(MONTHS))
        fade = np.clip(0.25 + months_left / 7, 0, 1) if rng.random() < 2 / 3 else 1
        is_live = (np.arange(len(MONTHS)) >= start) & (months_left >= 0)
        sizes = rng.binomial(seats, rng.uniform(0.5, 0.95) * fade * is_live)
        yield f"account {number}", (sizes, [f"{MONTHS[end]:%Y-%m}-28"] if end < len(MONTHS) else [])


@pytest.fixture(scope="module")
def inputs():
    rng = np.random.default_rng(14)
    accounts = BY_HAND | dict(simulated(rng, 500))
    events = [usage(name, sizes) for name, (sizes, _) in accounts.items() if len(sizes)]
    events += [usage("less use", [1] * 23)] * 39
    dates = [(name, pd.Timestamp(day)) for name, (_, days) in accounts.items() for day in days]
    return {
        "events": pd.concat(events, ignore_index=True).assign(event_type="post"),
        "networks": pd.DataFrame({"network_id": list(accounts), "value": rng.integers(1, 100, len(accounts)) * 100}),
        "cancellations": pd.DataFrame(dates, columns=["network_id", "cancelled_at"]),
    }


def score_tables(folder, tables, **settings):
    for role, table in tables.items():
        table.to_parquet(folder / f"{role}.parquet")
    return score(folder, **{role: folder / f"{role}.parquet" for role in tables}, **settings)


@pytest.fixture(scope="module")
def accounts(once, inputs):
    return once("accounts", lambda folder: score_tables(folder, inputs, as_of=AS_OF))


@pytest.fixture(scope="module")
def latest(accounts):
    return accounts.query("from network_risk where score_month = '2025-01-01'").set_index("network_id")


def test_every_live_account_is_scored_and_nobody_else(inputs, latest):
    dates = inputs["cancellations"]
    gone = set(dates.network_id[dates.cancelled_at < AS_OF]) - {"returned"}
    assert set(latest.index) == set(inputs["networks"].network_id)
    assert set(latest.index[latest.status == "cancelled"]) == gone
    assert set(latest.index[latest.churn_probability.isna()]) == gone
    assert set(latest.index[latest.watch_rank.isna()]) == gone | {"notice"}
    assert list(latest.index[latest.has_given_notice]) == ["notice"]
    assert set(latest.outcome) == {"cancellation"}


def test_each_special_case_says_why(latest):
    assert latest.reason[list(BY_HAND)].to_dict() == {
        "one seat": "No clear change: MAU is 1, after an average of 1 over the 11 months before.",
        "new": "MAU is 4, with no earlier month to compare.",
        "silent": "Nobody came in the last 10 months. Within the past year MAU reached 9.",
        "gone": "It cancelled on 2023-10-15.",
        "returned": "No clear change: MAU is 9, after an average of 9 over the 11 months before.",
        "twice": "It cancelled on 2024-08-31.",
        "just gone": "It cancelled on 2025-01-03.",
        "notice": "It has given notice, and cancels on 2025-03-31.",
        "fading": "MAU is 14, down from an average of 24 over the 3 months before.",
        "never used": "It has no activity in any finished month of the feed.",
        "less use": "It had 1 event last month, down from an average of 40 over the 5 months before.",
    }


def test_reasons_about_mau_are_true(accounts):
    assert assert_reasons_are_true(accounts["network_risk"]) == {"sudden_loss", "decline", "growth", "dip", "size"}


def test_each_spell_has_its_own_outcomes(accounts):
    rows = accounts.query("from network_outcomes where network_id = 'twice' order by score_month")
    months = rows.score_month.dt.strftime("%y-%m")
    assert list(months) == [f"{year}-{month:02}" for year in (23, 24) for month in range(2, 9)]
    assert rows.churned.tolist() == [False, False, *[True] * 5] * 2


def test_an_outcome_waits_for_the_whole_horizon(accounts):
    known = accounts.query("select score_month, count(churned) / count(*) as share from network_outcomes group by 1")
    assert known.share.tolist() == (known.score_month <= "2024-08-01").astype(float).tolist()


def test_value_at_risk_orders_the_watch_list(inputs, latest):
    watched = latest.dropna(subset="watch_rank").sort_values("watch_rank")
    values = inputs["networks"].set_index("network_id").value[watched.index]
    assert watched.value_at_risk.tolist() == pytest.approx((watched.churn_probability * values).tolist())
    assert watched.value_at_risk.is_monotonic_decreasing


def test_expected_losses_find_the_shrinking_accounts(latest):
    assert set(latest.nlargest(10, "expected_members_lost").trend) <= {"fading", "collapsing"}
    assert latest.expected_members_lost["fading"] > 0


def test_the_model_learns_and_ranks_at_least_as_well_as_mau_over_its_earlier_mean(accounts, inputs):
    bases = accounts.query("select distinct score_month, basis from network_risk where status = 'scored' order by 1")
    assert (bases.basis.iloc[0], bases.basis.iloc[-1]) == ("prior", "own_history")

    mau = monthly_mau(inputs["events"])
    rule = (mau / mau.shift().rolling(11, min_periods=1).mean()).where(np.isfinite, mau.clip(upper=1))
    rows = accounts.query(
        "from network_outcomes join network_risk using (network_id, score_month) where churned is not null"
    )
    ratio = np.array([rule.at[row.score_month, row.network_id] for row in rows.itertuples()])
    aucs = {
        "churn_probability": roc_auc_score(rows.churned.astype(bool), rows.churn_probability),
        "mau_trend": roc_auc_score(rows.churned.astype(bool), -ratio.round(12)),
    }
    reported = accounts.query("from report_discrimination where cohort = 'all' and score_month is null")
    assert reported.set_index("scorer").auc[list(aucs)].to_dict() == pytest.approx(aucs, abs=1e-6)
    assert aucs["churn_probability"] >= aucs["mau_trend"] > 0.6
    assert accounts["report_brier"].calibration_error.item() < 0.03


def test_deleting_the_future_changes_no_earlier_row(accounts, inputs, tmp_path):
    cut = {
        "events": inputs["events"].query("occurred_at < '2024-05-01'"),
        "cancellations": inputs["cancellations"].query("cancelled_at < '2024-05-01'"),
    }
    # Without values, the watch list goes by probability.
    earlier = score_tables(tmp_path, cut, as_of="2024-05-01", select=["+network_risk_published"])
    columns = "* exclude (value, value_at_risk, watch_rank)"
    query = f"select {columns} from network_risk where score_month <= '2024-05-01' order by all"
    pd.testing.assert_frame_equal(earlier.query(query), accounts.query(query), check_exact=True)
    watched = earlier.query("from network_risk where score_month = '2024-05-01' and watch_rank > 0 order by watch_rank")
    assert watched.churn_probability.is_monotonic_decreasing


def test_an_account_that_fell_silent_before_the_list_begins_is_not_taken_for_live(tmp_path):
    sizes = {"long gone": [5] * 3, "listed": [5] * 3, "silent": [5] * 10, "left": [5] * 9, "live": [5] * 12}
    tables = {
        "events": pd.concat(usage(name, mau) for name, mau in sizes.items()),
        "networks": pd.DataFrame({"network_id": ["listed"]}),
        "cancellations": pd.DataFrame({"network_id": ["left"], "cancelled_at": ["2023-09-30"]}),
    }
    results = score_tables(tmp_path, tables, as_of="2024-01-01", select=["+network_risk"])

    latest = results.query("from network_risk where score_month = '2024-01-01'").set_index("network_id")
    assert dict(latest.status[latest.churn_probability.isna()]) == {"long gone": "long_gone", "left": "cancelled"}
