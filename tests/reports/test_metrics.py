"""The SQL evaluation against scikit-learn and SciPy, on scores full of ties, nulls and one-class groups."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ks_2samp
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score, roc_curve

from reports.crafted import KINDS, as_networks, reports_on

MONTHS = pd.date_range("2025-01-01", periods=5, freq="MS")
SCORERS = [name for name in KINDS if name != "never"]
EXACT = {"abs": 1e-9, "nan_ok": True}


def make_scores():
    """Nobody churns in the first month, everybody in one segment, and the last month's outcomes are unknown."""
    random = np.random.default_rng(1)
    rows = pd.MultiIndex.from_product([range(403), MONTHS], names=["number", "score_month"]).to_frame(index=False)
    size = len(rows)
    risk = random.normal(size=403)[rows.number] + random.normal(size=size)
    chance = 1 / (1 + np.exp(2 - risk))
    segment = np.select([rows.number < 3, rows.number < 100, rows.number < 300], ["doomed", "all", "o'brien"], None)
    churned = ((random.random(size) < chance) | (segment == "doomed")) & (rows.score_month > MONTHS[0])
    return rows.assign(
        subscriber_id=rows.number.astype(str),
        segment=segment,
        is_seed_neighbour=random.random(size) < 0.3,
        churned=churned.astype("boolean").mask(rows.score_month == MONTHS[-1]),
        ssa_clique=risk + 6 * random.normal(size=size),
        noisy=np.round(risk + 2 * random.normal(size=size), 1) + random.choice([0, 1e-15], size),
        constant=0.5,
        coarse=np.floor(risk + 1.5 * random.normal(size=size)).astype(int),
        backwards=-np.round(risk),
        hindsight=churned.astype(float),
        late=pd.Series(np.round(chance, 2)).mask(rows.score_month < MONTHS[2]),
        never=np.nan,
    )


SCORES = make_scores()
KNOWN = SCORES.dropna(subset="churned").astype({"churned": bool}).round({"noisy": 1})
COHORTS = {
    "all": KNOWN,
    "shared_rows": KNOWN.dropna(subset="late"),
    "seed_neighbours": KNOWN[KNOWN.is_seed_neighbour],
    **{f"segment: {name}": rows for name, rows in KNOWN.groupby("segment")},
}


@pytest.fixture(scope="module")
def run():
    networks = as_networks(SCORES).assign(churned=pd.array([None] * len(SCORES), "boolean"))
    return reports_on(subscriber_scores=SCORES, network_scores=networks)


def groups():
    """(cohort, scorer, month or None), with that group's rows."""
    for cohort, rows in COHORTS.items():
        for scorer in SCORERS:
            scored = rows.dropna(subset=scorer)
            yield (cohort, scorer, None), scored
            for month, monthly in scored.groupby("score_month"):
                yield (cohort, scorer, month), monthly


def by_group(report):
    grouped = report.groupby(["cohort", "scorer", "score_month"], dropna=False)
    return {(cohort, scorer, None if pd.isna(month) else month): rows for (cohort, scorer, month), rows in grouped}


def test_ranking_metrics_equal_the_references(run):
    reported = by_group(run["report_discrimination"])
    assert set(reported) == {key for key, _ in groups()}
    for key, rows in groups():
        churned, score = rows.churned.to_numpy(), rows[key[1]].to_numpy()
        expected = [np.nan] * 3
        if 0 < churned.sum() < len(rows):
            ks = ks_2samp(score[churned], score[~churned], method="asymp").statistic
            expected = [roc_auc_score(churned, score), average_precision_score(churned, score), ks]
        (found,) = reported[key][["n", "churners", "auc", "average_precision", "ks"]].to_numpy()
        assert found == pytest.approx([len(rows), churned.sum(), *expected], **EXACT), key


def captured(rows, scorer):
    """Churners in the top 5, 10, ... 100%, if each row counts as its tie's mean outcome."""
    worth = rows.groupby(scorer).churned.transform("mean").to_numpy()[np.argsort(-rows[scorer].to_numpy())]
    return np.clip(np.arange(1, 21)[:, None] / 20 * len(rows) - np.arange(len(rows)), 0, 1) @ worth


def test_lift_shares_ties_pro_rata_within_each_month(run):
    reported = by_group(run["report_lift"])
    for key, rows in groups():
        share = np.full(20, np.nan)
        if rows.churned.nunique() == 2:
            share = sum(captured(month, key[1]) for _, month in rows.groupby("score_month")) / rows.churned.sum()
        found = reported[key].sort_values("percentile")
        assert found.percentile.tolist() == list(range(5, 101, 5))
        assert found.captured_share.tolist() == pytest.approx(share, **EXACT), key
        assert found.lift.tolist() == pytest.approx(share * 20 / np.arange(1, 21), **EXACT), key


def test_curves_are_few_exact_points_that_keep_the_area(run):
    curves = run.query("from report_curves where cohort = 'all' order by flagged")
    for scorer in SCORERS:
        rows, points = KNOWN.dropna(subset=scorer), curves[curves.scorer == scorer]
        false_rate, recall, _ = roc_curve(rows.churned, rows[scorer], drop_intermediate=False)
        caught = recall * rows.churned.sum()
        flagged = np.rint(caught + false_rate * (~rows.churned).sum())
        at = np.searchsorted(flagged, points.flagged)
        expected = np.column_stack([flagged[at], false_rate[at], recall[at], caught[at] / flagged[at]])
        assert points.iloc[:, 3:].to_numpy() == pytest.approx(expected, **EXACT)
        assert len(points) <= 200
        area = np.trapezoid([0, *points.recall], [0, *points.false_positive_rate])
        assert area == pytest.approx(roc_auc_score(rows.churned, rows[scorer]), abs=0.002)


def test_stability_summarises_the_months_with_both_classes(run):
    monthly = run.query("from report_discrimination where score_month is not null").groupby(["cohort", "scorer"]).auc
    found = run["report_stability"].set_index(["cohort", "scorer"]).drop(columns="population")
    expected = monthly.agg(["count", "mean", "std", "min", "max"]).loc[found.index]
    assert found.to_numpy() == pytest.approx(expected.to_numpy(), **EXACT)
    assert found.months["all", "noisy"] == 3


def test_calibration_and_brier_score(run):
    rows = COHORTS["shared_rows"]
    edges = [0, 0.01, 0.02, 0.05, *np.arange(1, 10) / 10]
    bands = rows.groupby(np.take(edges, np.searchsorted(edges, rows.late, side="right") - 1))
    expected = bands.agg(n=("late", "size"), mean_probability=("late", "mean"), churn_rate=("churned", "mean"))
    found = run["report_calibration"].set_index("band_from")
    pd.testing.assert_frame_equal(found[expected.columns], expected, check_names=False, atol=1e-9, rtol=0)

    (brier,) = run["report_brier"].itertuples()
    assert brier.brier_score == pytest.approx(brier_score_loss(rows.churned, rows.late), **EXACT)
    assert brier.constant_brier_score == pytest.approx(np.var(rows.churned.to_numpy()), **EXACT)
    error = np.average(abs(expected.mean_probability - expected.churn_rate), weights=expected.n)
    assert brier.calibration_error == pytest.approx(error, **EXACT)


def test_intervals_hold_the_reported_figures(run):
    intervals = run["report_intervals"]
    assert ((intervals.low <= intervals.estimate) & (intervals.estimate <= intervals.high)).all()
    assert intervals[intervals.cohort == "all"].groupby("scorer").size().to_dict() == dict.fromkeys(SCORERS, 20)
    auc = intervals[(intervals.metric == "auc") & (intervals.cohort == "all")].set_index("scorer")
    assert auc.estimate["noisy"] == pytest.approx(roc_auc_score(KNOWN.churned, KNOWN.noisy), **EXACT)
    assert 0.04 < auc.high["noisy"] - auc.low["noisy"] < 0.1
    assert auc.low["constant"] == auc.high["constant"] == 0.5
    assert auc.low["hindsight"] < 1


def test_the_verdict_compares_on_shared_rows_and_owns_up_to_the_papers_loss(run):
    networks, subscribers = run["report_verdict"].itertuples()
    rows = COHORTS["shared_rows"]
    assert (subscribers.best_scorer, subscribers.best_baseline, subscribers.n) == ("late", "coarse", len(rows))
    margin = roc_auc_score(rows.churned, rows.late) - roc_auc_score(rows.churned, rows.coarse)
    assert subscribers.margin == pytest.approx(margin, **EXACT)
    assert (subscribers.finding, subscribers.paper_finding) == ("beats", "loses")
    assert "ranks best and clearly beats the best simple baseline, coarse's score" in subscribers.verdict
    assert "clearly loses to that baseline" in subscribers.verdict
    assert networks.verdict == "No verdict. No scored network has a known outcome yet."


def test_one_class_and_few_churners_get_no_verdict():
    few = KNOWN.assign(churned=KNOWN.number < 9)
    tables = {"subscriber_scores": few, "network_scores": as_networks(KNOWN.assign(churned=False))}
    run = reports_on(**tables)
    assert run["report_verdict"].finding.tolist() == ["one_class", "too_few"]
    assert run["report_intervals"].empty
    assert run.query("from report_discrimination where population = 'network'").auc.isna().all()


def test_a_verdict_needs_no_score_from_the_papers_method():
    networks = as_networks(KNOWN.assign(ssa_clique=np.nan))
    verdict = reports_on(subscriber_scores=KNOWN[:1], network_scores=networks)["report_verdict"].iloc[0]
    assert (verdict.finding, verdict.challenger) == ("beats", "late")
    assert pd.isna(verdict.paper_finding)
    assert "paper" not in verdict.verdict
