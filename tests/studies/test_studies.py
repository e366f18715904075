"""The network studies on the demo, against pandas and scikit-learn, and the known AUCs on public data."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ebb.evaluation.hindsight import fold_fits, refit_tiers

KEY = ["network_id", "score_month"]
STATES = ["creator", "replier", "reactor", "inactive"]


@pytest.mark.parametrize(
    ("name", "n", "churners", "aucs"),
    [
        ("apache", 1854, 419, [0.511, 0.819, 0.854]),
        ("zulip", 1130, 234, [0.575, 0.871, 0.898]),
        # Gitter's figures were worked out with two months that its feed covers only in part, and that ebb withholds.
        ("slack_channels", 354, 37, [0.705, 0.845, 0.876]),
    ],
)
def test_public_aucs_match_an_independent_implementation(public_run, name, n, churners, aucs):
    run = public_run(name)
    found = run.query("from report_discrimination where cohort = 'full_window' and score_month is null")
    found = found.set_index("scorer").loc[["health_ratio", "log_mau", "mean_mau"]]
    assert (set(found.n), set(found.churners)) == ({n}, {churners})
    assert found.auc.tolist() == pytest.approx(aucs, abs=0.001)
    assert run["report_verdict"].finding.iloc[1] == "absent"


def test_variants_follow_from_the_public_chains(demo):
    moves = demo["network_transitions"].pivot(
        index=[*KEY, "feature"], columns=["from_state", "to_state"], values="probability"
    )
    chain = moves[[(a, b) for a in STATES for b in STATES]].to_numpy().reshape(-1, 4, 4)
    counts = demo.query("select *, month + interval 1 month as score_month from network_state_counts")
    members = counts.set_index([*KEY, "feature"]).loc[moves.index, ["creators", "repliers", "reactors", "inactive"]]
    start = members.div(members.sum(axis=1), axis=0).fillna(0).to_numpy()[:, None]
    shares = {
        "now": start[:, 0, :3].sum(axis=1),
        "projected": (start @ np.linalg.matrix_power(chain, 6))[:, 0, :3].sum(axis=1),
        "inactive": (start @ chain)[:, 0, 3],
    }
    weight = demo["network_feature_health"].set_index([*KEY, "feature"]).weight
    scores = demo["network_scores"].set_index(KEY)
    summed = pd.DataFrame(shares, moves.index).mul(weight, axis=0).groupby(KEY).sum().loc[scores.index]
    uniform = (np.log1p(summed.projected) / np.log1p(summed.now)).where(summed.now > 0, 0)
    assert scores.next_inactive_share.tolist() == pytest.approx(summed.inactive.tolist(), abs=1e-9)
    assert scores.uniform_ratio.tolist() == pytest.approx((-uniform).tolist(), abs=1e-9)

    health = demo["network_health"].set_index(KEY).loc[scores.index]
    growth = np.log1p(health.projected_score * (1 - scores.new_member_rate) ** 6) / np.log1p(health.current_score)
    assert scores.growth_ratio.tolist() == pytest.approx((-growth.where(health.current_score > 0, 0)).tolist())


def test_the_logistic_regression_never_saw_the_network_that_it_scores(demo):
    rows = demo.query(
        "select ablation.*, logistic_regression from network_ablation as ablation "
        "join network_scores using (network_id, score_month) where ablation.churned is not null"
    )
    assert (rows.groupby("network_id").fold.nunique().max(), rows.fold.nunique()) == (1, 5)
    expected = cross_val_predict(
        make_pipeline(StandardScaler(), LogisticRegression(tol=1e-10)),
        rows[["health_ratio", "current_score", "log_mau", "new_member_rate"]],
        rows.churned.astype(bool),
        groups=rows.fold,
        cv=LeaveOneGroupOut(),
        method="decision_function",
    )
    assert rows.logistic_regression.tolist() == pytest.approx(expected, abs=1e-4)


def test_a_fold_whose_rest_has_one_class_gets_no_fit():
    fits = fold_fits(np.arange(6.0)[:, None], np.arange(6) == 0, np.arange(6) // 2)
    assert [fold for fold, _ in fits] == [1, 2]


def test_leading_indicator_and_correlations(demo):
    health = demo["network_health"].dropna(subset="health_ratio")[[*KEY, "health_ratio", "health_tier"]]
    judged = demo["network_outcomes"].merge(health)
    leading = demo["report_leading_indicator"].set_index("months_before")
    correlation = demo["report_correlations"].set_index("months_before").correlation
    assert correlation[0] == pytest.approx(judged.health_ratio.corr(np.log(judged.mau)), abs=1e-9)
    for lag in (1, 3, 8):
        earlier = health.assign(score_month=health.score_month + pd.DateOffset(months=lag))
        pairs = judged.merge(earlier, on=KEY, suffixes=("", "_then"))
        means = pairs.groupby("churned").health_ratio_then.mean()
        assert leading.gap[lag] == pytest.approx(means[False] - means[True], abs=1e-9)
        assert correlation[lag] == pytest.approx(pairs.health_ratio.corr(pairs.health_ratio_then), abs=1e-9)


def test_tiers_count_known_outcomes(demo):
    rows = demo["network_outcomes"].dropna(subset="churned").merge(demo["network_health"], on=KEY)
    tiers = demo.query("from report_tiers where tiering = 'health_tier'").set_index("tier")
    assert len(tiers) == 5
    assert tiers.n[tiers.n > 0].to_dict() == rows.groupby("health_tier").size().to_dict()
    assert tiers.churn_rate.dropna().to_dict() == pytest.approx(rows.groupby("health_tier").churned.mean().to_dict())


def test_planted_tier_bounds_are_recovered():
    random, planted = np.random.default_rng(0), [0.29, 0.4, 0.57, 0.8]
    ratio = random.integers(0, 1000, 100_000) / 1000
    tier = np.searchsorted(planted, ratio, side="right")
    churned = random.random(len(ratio)) < np.take([0.7, 0.45, 0.25, 0.1, 0.02], tier)
    bounds, sizes, churners = refit_tiers(ratio, churned)
    assert bounds == planted
    assert (sizes.tolist(), churners.tolist()) == (np.bincount(tier).tolist(), np.bincount(tier, churned).tolist())
    assert refit_tiers(ratio, ratio > 0.5) is None
    assert refit_tiers(ratio[:0], churned[:0]) is None
