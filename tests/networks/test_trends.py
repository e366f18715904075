"""Trends, forecasts and the order of the watch list, without cancellations."""

import numpy as np
import pytest

from reference.trends import change, forecast, monthly_mau, trend


@pytest.fixture(scope="module")
def latest(cases):
    return cases.query("from network_risk where score_month = '2024-01-01'").set_index("network_id")


def last_months(cases, names, months):
    rows = cases.query(f"from network_risk where network_id similar to '{names}' order by network_id, score_month")
    return [each.tail(months) for _, each in rows.groupby("network_id")]


def test_trends_of_cases_worked_by_hand(latest):
    expected = {
        "large": "fading",  # Far above the floor.
        "eased": "fading",
        "growing": "growing",
        "fallen": "collapsing",  # Under the floor.
        "collapsed": "dormant",
        "chance": "steady",  # 7 to 3, as often before.
        "spike": "steady",  # Back to where it was.
        "launch": "steady",
    }
    assert latest.trend[list(expected)].to_dict() == expected
    assert latest.earlier_mau[["large", "eased"]].tolist() == [pytest.approx((235 + 200 + 170) / 3), 300]
    assert latest.trend.isna().to_dict() == {name: name == "ended" for name in latest.index}


def test_a_feature_has_a_trend_of_its_own(cases, latest):
    features = cases.query(
        "select feature, trend, mau, earlier_mau from network_feature_health "
        "where network_id = 'halved feature' and score_month = '2024-01-01' order by feature"
    )
    assert features.to_numpy().tolist() == [["chat", "steady", 80, 80], ["wiki", "fading", 30, 60]]
    assert latest.trend["halved feature"] == "steady"


@pytest.mark.parametrize(("table", "keys"), [("network_risk", []), ("network_feature_health", ["feature"])])
def test_every_trend_and_forecast_agrees_with_the_reference(cases, events, table, keys):
    mau = monthly_mau(events, *keys)
    for key, rows in cases[table].dropna(subset="trend").groupby(["network_id", *keys]):
        series = mau[key if keys else key[0]].dropna()
        for row in rows.itertuples():
            months = series[: row.score_month].to_numpy()
            assert row.trend == trend(months), row
            if len(months) > 1:
                assert row.earlier_mau == pytest.approx(change(months)[1].mean()), row
            if not keys and row.status != "too_new":
                assert row.forecast_mau == pytest.approx(max(forecast(months), 0), abs=0.5001), row


@pytest.mark.parametrize("size", [1, 3, 10, 100, 10_000])
def test_chance_alone_seldom_makes_a_trend(size):
    trends = [trend(months) for months in np.random.default_rng(size).poisson(size, (1000, 12))]
    assert trends.count("fading") + trends.count("collapsing") < 75
    assert trends.count("growing") < 75


def test_a_steady_fall_of_any_size_is_flagged_raises_the_risk_and_lowers_the_forecast(cases):
    networks = last_months(cases, "falling .*|dying|large", 6)
    assert len(networks) == 22
    for months in networks:
        # Far above the floor, a month's new coefficients can outweigh the first steps of a fall, by a hair.
        changes = months.probability_change[1:].dropna()
        assert (changes > -0.001).all(), months
        assert (changes.loc[months.index[-3] :] > 0).all(), months
        assert months.forecast_mau.is_monotonic_decreasing, months
        last = months.iloc[-1]
        assert last.trend in ("fading", "collapsing"), months
        assert last.forecast_mau < last.mau
        assert last.expected_members_lost > 0


def test_a_network_on_its_way_through_the_floor_is_rated_so(latest):
    assert latest.forecast_mau["dying"] < 20 < latest.mau["dying"]
    assert latest.risk_tier["dying"] == "Severe"
    assert latest.churn_probability["growing"] < 0.3


def test_steady_growth_of_any_size_is_seen_and_raises_the_forecast(cases):
    networks = last_months(cases, "rising .*", 6)
    assert len(networks) == 20
    for months in networks:
        assert months.forecast_mau.is_monotonic_increasing, months
        last = months.iloc[-1]
        assert (last.trend, last.reason_kind, last.expected_members_lost) == ("growing", "growth", 0)
        assert last.forecast_mau > last.mau


def test_the_watch_list_opens_with_what_is_shrinking_even_under_the_floor(latest):
    ranks = latest.watch_rank.dropna().sort_values()
    assert ranks.tolist() == list(range(1, len(ranks) + 1))
    assert ranks[["large", "fallen", "eased", "growing"]].is_monotonic_increasing
    assert {"small", "new", "ended"}.isdisjoint(ranks.index)
    calm = latest.loc[ranks.index].query("trend in ('steady', 'growing')")
    assert calm.churn_probability.is_monotonic_decreasing
    assert calm.watch_rank.tolist() == ranks.tail(len(calm)).tolist()
