import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from ebb.risk.networks import SIGNS, TERMS, prior_values

LATEST = "select * from network_risk where score_month = '2024-01-01'"


def test_every_network_has_a_row_that_says_where_it_stands(cases):
    key = ["network_id", "score_month"]
    risk = cases["network_risk"]
    pd.testing.assert_frame_equal(risk[key], cases["network_health"][key])
    for column in ("churn_probability", "risk_tier", "basis", "forecast_mau", "expected_members_lost"):
        assert (risk[column].notna() == (risk.status == "scored")).all(), column

    latest = cases.query(LATEST).set_index("network_id")
    assert latest.loc[["new", "small", "collapsed", "ended"], ["status", "reason"]].to_numpy().tolist() == [
        ["too_new", "It is too new to judge, with 2 of the 3 months of history needed."],
        ["under_floor", "MAU is 5, under the floor of 20."],
        ["collapsed", "It has already collapsed: MAU is 0, down from 60 within the past year, against a floor of 20."],
        ["feed_ended", "Its feed ended before the last month did, so it cannot be judged."],
    ]
    assert latest.loc["ended", ["name", "segment"]].tolist() == ["Acme", "retail"]


def test_probabilities_follow_from_the_events_and_the_published_coefficients(cases, events):
    mau = events.groupby(["network_id", events.occurred_at.dt.to_period("M")]).user_id.nunique().unstack(fill_value=0)
    latest = cases.query(LATEST).set_index("network_id")
    mau = mau.drop(["new", "ended"])
    now, level = mau.iloc[:, -1], mau.iloc[:, -6:] @ 0.7 ** np.arange(5, -1, -1) / sum(0.7 ** np.arange(6))
    pairs = [(mau.iloc[:, -5], mau.iloc[:, -3]), (mau.iloc[:, -3], now)]
    slide = np.minimum(*(np.log((1 + before) / (1 + after)) - 3 / np.sqrt(1 + before) for before, after in pairs)) / 2
    outlook = level.where(slide <= 0, np.minimum(level, now * np.exp(-5 * slide))).clip(upper=200)
    health = cases.query("from network_health where score_month between '2023-10-01' and '2023-12-01'")
    ratio = health.health_ratio.clip(upper=1).groupby(health.network_id).sum() / 3
    # Months more than a window after a network's last event are not part of its average.
    earlier = mau.where(mau.T.rolling(6, min_periods=1).sum().T > 0).iloc[:, -12:-1].mean(axis=1)
    judged = mau.index.intersection(latest.index)
    features = pd.DataFrame(
        {
            "intercept": 1,
            "headroom": np.log((1 + outlook) / 21),
            "healthy_headroom": np.log((1 + outlook * ratio) / 21),
            "fall_from_level": np.log((1 + level) / (1 + now)),
            "fall_from_peak": np.log((1 + mau.iloc[:, -12:].max(axis=1)) / (1 + now)),
            "shared_trend": np.log(mau.loc[judged].iloc[:, -3:].mean(axis=1).sum() / earlier[judged].sum()),
        }
    )
    coefficients = cases.query("from network_risk_coefficients where score_month = '2024-01-01'").set_index("term")
    steady = latest[(latest.status == "scored") & (latest.reason_kind != "sudden_loss")]
    assert "revived" in steady.index
    expected = expit(features.loc[steady.index] @ coefficients.coefficient)
    assert steady.churn_probability.to_numpy() == pytest.approx(expected.to_numpy(), rel=1e-9)


def test_a_steep_slide_is_forecast_to_go_on_and_named_as_the_reason(demo):
    sliding = demo.query("""
        from (select *, lag(mau, 2) over earlier as mau_2, lag(mau, 4) over earlier as mau_4 from network_risk
            window earlier as (partition by network_id order by score_month))
        where status = 'scored' and mau < 0.65 * mau_2 and mau_2 < 0.65 * mau_4""")
    assert len(sliding) > 0
    assert (sliding.forecast_mau < 0.8 * sliding.mau).all()
    assert set(sliding.reason_kind) <= {"decline", "sudden_loss"}


def test_tiers_changes_and_forecasts_agree_with_the_figures_beside_them(cases):
    risk = cases["network_risk"].query("status == 'scored'")
    names = ["No Risk", "Low", "Moderate", "High", "Severe"]
    assert (
        pd.cut(risk.churn_probability, [0, 0.05, 0.15, 0.3, 0.5, 1], right=False, labels=names) == risk.risk_tier
    ).all()

    before = risk.assign(score_month=risk.score_month + pd.DateOffset(months=1))
    paired = risk.merge(before, "left", ["network_id", "score_month"], suffixes=("", "_before"))
    np.testing.assert_allclose(paired.probability_change, paired.churn_probability - paired.churn_probability_before)

    forecasts = risk[["forecast_mau_low", "forecast_mau", "forecast_mau_high"]].to_numpy(float)
    assert (np.diff(forecasts, prepend=0) >= 0).all()
    losses = (risk.mau.to_numpy()[:, np.newaxis] - forecasts).clip(min=0)
    np.testing.assert_allclose(risk.expected_members_lost, losses @ [0.3, 0.4, 0.3])


def test_a_fit_knows_only_outcomes_of_finished_months_and_starts_from_the_prior(cases):
    outcomes = cases.query(
        "select outcomes.* from network_outcomes as outcomes join network_risk using (network_id, score_month) "
        "where churned is not null and status = 'scored'"
    )
    bases = cases.query("select distinct score_month, basis from network_risk where status = 'scored' order by 1")
    assert list(bases.basis.unique()) == ["prior", "blend", "own_history"]
    for month, fit in cases["network_risk_coefficients"].groupby("score_month"):
        known = outcomes[outcomes.outcome_month < month]
        assert (set(fit.known_outcomes), set(fit.known_churners)) == ({len(known)}, {known.churned.sum()})
        is_prior = fit.set_index("term").coefficient.to_dict() == {term: prior_values({})[term] for term in TERMS}
        assert is_prior == known.empty


def test_cutting_the_input_changes_nothing_earlier(cases, events, score_events):
    cut = score_events("cut", events[events.occurred_at < "2023-05-01"].sample(frac=1, random_state=0))
    for table in ("network_risk", "network_risk_coefficients"):
        earlier = cases.query(f"from {table} where score_month <= '2023-05-01' order by all")
        pd.testing.assert_frame_equal(cut[table], earlier, check_exact=True)


@pytest.mark.parametrize("size", [100, 400, 3000])
@pytest.mark.parametrize("kept", ["random", "creators"])
def test_losing_80_percent_of_the_members_is_not_rated_safer(cases, size, kept):
    latest = cases.query(LATEST).set_index("network_id")
    whole, loser = latest.loc[f"twin {size}"], latest.loc[f"twin {size} {kept}"]
    assert loser.churn_probability > whole.churn_probability
    assert loser.probability_change >= 0
    assert loser.forecast_mau < whole.forecast_mau / 3
    assert loser.reason == f"MAU fell 80% in one month, from {size} to {size // 5}, against a floor of 20."


def test_no_history_can_teach_that_losing_members_is_safe(cases, demo):
    for run in (cases, demo):
        coefficients = run["network_risk_coefficients"]
        assert (coefficients.coefficient * coefficients.term.map(SIGNS).fillna(0) >= 0).all()
    changes = cases.query("from network_risk where reason_kind = 'sudden_loss'").probability_change.dropna()
    assert len(changes) > 20
    assert (changes >= 0).all()


def test_a_run_with_every_network_under_the_floor_names_the_setting(cases, events, score_events):
    small = score_events(
        "small", events[(events.network_id == "twin 100") & (events.occurred_at != "2022-09-30")], min_mau=500
    )
    said = " ".join((small.folder / "output.txt").read_text().split())
    assert "Every network is under ebb_min_mau (500)" in said
    assert "The largest has an MAU of 100." in said
    assert set(small["network_risk"].status) == {"too_new", "under_floor", "feed_gap"}
    assert "Every network" not in (cases.folder / "output.txt").read_text()


@pytest.mark.parametrize(
    ("overrides", "message"),
    [({"size": 1}, "names 'size'"), ({"headroom": 0.5}, "headroom to 0.5"), ({"error_low": 9}, "rising order")],
)
def test_a_bad_prior_is_refused(overrides, message):
    with pytest.raises(ValueError, match=f"ebb: ebb_network_prior.*{message}"):
        prior_values(overrides)
