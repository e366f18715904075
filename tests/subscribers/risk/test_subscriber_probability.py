"""What the probability may know, and how well it ranks."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from harness import score
from public_data import public_file
from subscribers.risk.small_operator import CUT, operator

KEY = ["subscriber_id", "score_month"]
SAID = [*KEY, "churn_probability", "risk_model"]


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


def test_the_published_coefficients_give_the_probabilities_but_for_the_top(whole):
    rows = whole["subscriber_features"].merge(whole["subscriber_risk"], on=KEY).query("risk_model == 'graph'")
    rows = rows.assign(
        intercept=1.0, few_contacts=-np.log1p(rows.contacts), churned_neighbours=np.sqrt(rows.churned_neighbours)
    )
    fits = whole["subscriber_risk_coefficients"].query("risk_model == 'graph'").set_index("term").groupby("score_month")
    tempered = 0
    for month, scored in rows.groupby("score_month"):
        fit = fits.get_group(month)
        fitted, top = expit(scored[fit.index] @ fit.coefficient), 5 * (fit.known_churners / fit.known_outcomes).max()
        np.testing.assert_allclose(np.minimum(scored.churn_probability, top), np.minimum(fitted, top), rtol=1e-9)
        slopes = ((scored.churn_probability - top) / (fitted - top))[fitted > top]
        assert slopes.between(0.2 - 1e-6, 1 + 1e-6).all()
        assert slopes.round(6).nunique() <= 1
        tempered += len(slopes)
    assert tempered > 0


def test_those_listed_leave_as_often_as_promised(demo):
    listed = demo.query("""
        from subscriber_risk join subscriber_outcomes using (subscriber_id, score_month)
        where should_contact and churned is not null and churn_probability is not null""")
    promised = listed.churn_probability.sum()
    assert promised > 40
    assert abs(listed.churned.sum() - promised) < 1.5 * promised**0.5


def test_todays_roster_changes_no_earlier_month_and_sharpens_this_one(drawn, cut):
    both = drawn["subscriber_risk"].merge(cut["subscriber_risk"], on=KEY, suffixes=("", "_plain"))
    earlier, now = both.query("score_month < @CUT"), both.query("score_month >= @CUT")
    assert earlier.churn_probability.notna().sum() > 3000
    assert earlier.churn_probability.equals(earlier.churn_probability_plain)

    churn = operator().churn()["subscriber_id"].to_pylist()
    aucs = [roc_auc_score(now.subscriber_id.isin(churn), now[f"churn_probability{end}"]) for end in ("", "_plain")]
    assert aucs[0] > aucs[1] + 0.05
    assert now.churn_probability.mean() == pytest.approx(now.churn_probability_plain.mean(), rel=0.25)


def test_columns_that_record_the_leaving_teach_nothing(drawn):
    fit = drawn.query("from subscriber_risk_coefficients where term like 'roster: %'").set_index("term")
    assert set(fit.score_month) == {pd.Timestamp(CUT)}
    assert set(fit.index[fit.coefficient > 0]) == {"roster: plan", "roster: complaints"}
    assert "Nothing can be learnt yet from the roster's joined_at, status:" in drawn.output


def test_a_month_keeps_the_roster_that_it_was_scored_with(drawn, measured):
    query = f"from subscriber_risk where score_month = '{CUT}' and risk_model like '%roster'"
    both = drawn.query(query).merge(measured.query(query), on="subscriber_id")
    assert len(both) > 1400
    assert both.churn_probability_x.equals(both.churn_probability_y)


def test_the_contacted_teach_no_model(measured):
    outcomes = measured["subscriber_outcomes"].dropna(subset="churned")
    contacts = pd.read_parquet(measured.folder / "contacts.parquet").subscriber_id
    assert outcomes.was_contacted.equals(outcomes.subscriber_id.isin(contacts) & (outcomes.score_month == CUT))
    assert outcomes.was_contacted.sum() > 100
    taught = measured.query("select max(known_outcomes) as n from subscriber_risk_coefficients").n[0]
    assert taught == (~outcomes.was_contacted).sum() == measured["subscriber_scores"].churned.count()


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
