"""What the probability may know, and how well it ranks."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from harness import score
from public_data import public_file
from subscribers.risk.small_operator import CUT

KEY = ["subscriber_id", "score_month"]
SAID = [*KEY, "churn_probability", "risk_model", "reason"]


def test_cutting_calls_churn_list_and_roster_changes_no_earlier_probability(whole, cut):
    before = whole["subscriber_risk"].query("score_month <= @CUT")[SAID]
    # The newest month also ranks those whom only the roster knows.
    after = cut["subscriber_risk"][SAID].merge(before[KEY])
    assert before.churn_probability.notna().sum() > 3000
    assert before.score_month.max() == pd.Timestamp(CUT)
    pd.testing.assert_frame_equal(before.reset_index(drop=True), after, check_exact=True)


def test_cutting_the_calls_changes_no_earlier_probability_without_a_churn_list(public_run, tmp_path):
    day = "2010-09-01"
    calls = pd.read_parquet(public_file("calls/mathoverflow.parquet"))
    calls[calls.occurred_at < day].to_parquet(tmp_path / "calls.parquet")
    thin_graph = {"graph_months": 3, "min_edge_events": 1, "require_reciprocal": False}
    after = score(
        tmp_path / "out",
        select=["+subscriber_risk", "subscriber_energy"],
        calls=tmp_path / "calls.parquet",
        **thin_graph,
    )

    before = public_run("mathoverflow").query(f"from subscriber_risk where score_month <= '{day}' order by all")
    assert before.churn_probability.notna().sum() > 1000
    pd.testing.assert_frame_equal(before, after["subscriber_risk"], check_exact=True)


def test_a_month_has_probabilities_once_thirty_earlier_churners_are_known(whole):
    months = whole.query("""
        select score_month, count(*) as n, count(churn_probability) as scored, count_if(churned) as churners
        from subscriber_outcomes left join subscriber_risk using (subscriber_id, score_month)
        group by all order by all""")
    known = months.churners.fillna(0).cumsum().shift(fill_value=0)
    assert 0 < (known >= 30).sum() < len(months)
    assert months.scored.tolist() == (months.n * (known >= 30)).tolist()

    fits = whole.query(
        "select distinct score_month, known_churners from subscriber_risk_coefficients where risk_model = 'graph'"
    )
    assert fits.sort_values("score_month").known_churners.tolist() == known[known >= 30].tolist()


def test_months_without_a_feed_are_scored_from_the_graph_alone(whole):
    risk = whole["subscriber_risk"].dropna(subset="churn_probability")
    by_month = risk.groupby(risk.score_month.dt.strftime("%Y-%m"))
    share_with_usage = by_month.risk_model.agg(lambda models: (models == "graph_and_usage").mean())
    assert share_with_usage[["2025-12", "2026-01"]].tolist() == [0, 0]
    assert share_with_usage[["2025-09", "2025-10", "2025-11"]].min() > 0.99
    assert by_month.churn_probability.mean().between(0.008, 0.035).all()


def test_someone_who_never_called_is_not_taken_for_silent(whole):
    row = whole.query("from subscriber_risk where subscriber_id = 'never-called'").squeeze()
    assert (row.risk_model, row.should_contact) == ("graph", False)
    assert row.churn_probability < 0.05


def test_the_published_coefficients_give_the_probabilities_and_the_drivers(whole):
    rows = whole["subscriber_risk_features"].merge(whole["subscriber_risk"], on=KEY).assign(intercept=1.0)
    drivers = {
        "churned_contacts": ["spa", "spa_clique", "ssa", "ssa_clique", "churned_neighbours", "own_lost_share"],
        "contacts": ["few_contacts"],
        "usage": ["own_low_usage"],
        "trend": ["own_fall", "own_late_fall"],
        "recency": ["own_silence"],
        "regularity": ["own_idle_share"],
        "newness": ["own_newness"],
    }
    fits = whole["subscriber_risk_coefficients"].set_index("term").groupby(["score_month", "risk_model"])
    for key, scored in rows.groupby(["score_month", "risk_model"]):
        fit = fits.get_group(key)
        assert (fit.coefficient.drop("intercept") >= 0).all()
        np.testing.assert_allclose(scored.churn_probability, expit(scored[fit.index] @ fit.coefficient), rtol=1e-9)

        added = (scored[fit.index] - fit.mean_value) * fit.coefficient
        by_driver = pd.DataFrame({name: added.filter(terms).sum(axis=1) for name, terms in drivers.items()})
        position = added.spa_clique * (scored.seed_contacts == 0)
        by_driver = by_driver.assign(
            contacts=by_driver.contacts + position, churned_contacts=by_driver.churned_contacts - position
        )
        assert scored.driver.tolist() == by_driver.mul(np.sign(added.sum(axis=1)), axis=0).idxmax(axis=1).tolist()


@pytest.mark.parametrize("name", ["demo", "mathoverflow"])
def test_it_ranks_no_worse_than_any_single_scorer_and_is_calibrated(name, request, public_run):
    results = request.getfixturevalue("demo") if name == "demo" else public_run(name)
    rows = results.query("from subscriber_scores where churned is not null and churn_probability is not null")
    churned = rows.churned.astype(bool)
    aucs = rows.select_dtypes("float").apply(lambda scores: roc_auc_score(churned, scores))
    assert len(aucs) >= 10
    assert aucs.idxmax() == "churn_probability"

    fifths = pd.qcut(rows.churn_probability, 5)
    gaps = (rows.churn_probability - churned).groupby(fifths, observed=True).mean()
    assert gaps.abs().mean() < 0.2 * churned.mean()
