import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from harness import PROJECT, refusal
from reference.trends import forecast, monthly_mau

LATEST = "select * from network_risk where score_month = '2024-01-01'"


def test_every_network_has_a_row_that_says_where_it_stands(cases, events):
    risk = cases["network_risk"]
    assert risk.groupby("network_id").size().to_dict() == monthly_mau(events).count().to_dict()
    for column in ("churn_probability", "risk_tier", "basis"):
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
    latest = cases.query(f"{LATEST} and status = 'scored'").set_index("network_id")
    mau = monthly_mau(events)[latest.index]
    keeps_falling = (mau.diff().tail(3) < 0).all() & latest.trend.isin(["fading", "collapsing"])
    forecasts = mau.apply(lambda months: forecast(months.dropna().to_numpy()))
    sizes = {"headroom": forecasts.where(keeps_falling, mau.tail(6).mean()), "latest_headroom": mau.iloc[-1]}
    terms = np.arcsinh(np.log((1 + pd.DataFrame(sizes)) / 21) / np.sqrt(0.03 + 2 / 20)).assign(intercept=1)
    coefficients = cases.query("from network_risk_coefficients where score_month = '2024-01-01'").set_index("term")
    assert "revived" in latest.index
    assert latest.churn_probability.tolist() == pytest.approx(expit(terms @ coefficients.coefficient).tolist())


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
    is_falling = risk.trend.isin(["fading", "collapsing"])
    np.testing.assert_allclose(risk.expected_members_lost, losses @ [0.3, 0.4, 0.3] * is_falling)
    assert (risk.forecast_mau <= risk.mau)[is_falling].all()


def test_a_fit_knows_only_outcomes_of_finished_months_and_starts_from_the_prior(cases):
    outcomes = cases.query(
        "select outcomes.* from network_outcomes as outcomes join network_risk using (network_id, score_month) "
        "where churned is not null and status = 'scored'"
    )
    bases = cases.query("select distinct score_month, basis from network_risk where status = 'scored' order by 1")
    assert list(bases.basis.unique()) == ["prior", "blend", "own_history"]
    prior = cases["risk_terms"].set_index("term").prior.to_dict()
    for month, fit in cases["network_risk_coefficients"].groupby("score_month"):
        known = outcomes[outcomes.outcome_month < month]
        assert (set(fit.known_outcomes), set(fit.known_churners)) == ({len(known)}, {known.churned.sum()})
        is_prior = fit.set_index("term").coefficient.to_dict() == prior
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
        assert (run["network_risk_coefficients"].query("term != 'intercept'").coefficient <= 0).all()
    changes = cases.query("from network_risk where reason_kind = 'sudden_loss'").probability_change.dropna()
    assert len(changes) > 20
    assert (changes >= 0).all()


def test_a_run_with_every_network_under_the_floor_names_the_setting(cases, events, score_events):
    small = score_events(
        "small",
        events[(events.network_id == "twin 100") & (events.occurred_at != "2022-09-30")],
        min_mau=500,
        network_prior={"headroom": -3},
    )
    said = " ".join((small.folder / "output.txt").read_text().split())
    assert "Every network is under ebb_min_mau (500)" in said
    assert "The largest has an MAU of 100." in said
    assert set(small["network_risk"].status) == {"too_new", "under_floor", "feed_gap"}
    assert set(small["network_risk_coefficients"].query("term == 'headroom'").coefficient) == {-3}
    assert "Every network" not in (cases.folder / "output.txt").read_text()


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"size": 1}, "names 'size'. Use only these names: intercept, headroom"),
        ({"headroom": 0.5}, "sets headroom to 0.5"),
    ],
)
def test_a_bad_prior_is_refused(tmp_path, overrides, message):
    said = refusal(tmp_path, events=PROJECT / "seeds" / "worked_example_events.csv", network_prior=overrides)
    assert f"ebb_network_prior {message}" in " ".join(said.split())
