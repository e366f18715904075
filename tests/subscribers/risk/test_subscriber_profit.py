"""The profit reports against scikit-learn's ROC curve and SciPy's integration."""

import numpy as np
import pytest
from scipy import integrate, stats
from sklearn.metrics import roc_curve


def profit_by_cut(rows, scorer):
    """The share contacted at each cut-off, and profit there as a function of the share who stay."""
    churned = rows.churned.astype(bool)
    false_positive, true_positive, _ = roc_curve(churned, rows[scorer].round(12), drop_intermediate=False)
    rate, offer, contact = churned.mean(), 10 / 200, 1 / 200

    def profit(stay):
        gained = (stay * (1 - offer) - contact) * rate * true_positive
        return 200 * (gained - (offer + contact) * (1 - rate) * false_positive)

    return rate * true_positive + (1 - rate) * false_positive, profit


@pytest.fixture(scope="module")
def judged(demo):
    return demo.query("from subscriber_scores where churned is not null")


def test_expected_maximum_profit_matches_scipy(demo, judged):
    report = demo.query(
        "from report_profit where score_month is null or (cohort = 'all' and score_month = '2025-12-01')"
    )
    assert len(report) == 3 * len(demo.query("from report_scorers where population = 'subscriber'"))
    stay = np.linspace(0, 1, 1001)
    for row, is_pooled in zip(report.itertuples(), report.score_month.isna(), strict=True):
        rows = judged.dropna(subset="churn_probability" if row.cohort == "shared_rows" else row.scorer)
        rows = rows if is_pooled else rows[rows.score_month == row.score_month]
        share, profit = profit_by_cut(rows, row.scorer)
        expected = integrate.simpson([profit(g).max() for g in stay] * stats.beta.pdf(stay, 6, 14), x=stay)

        assert (row.n, row.churners) == (len(rows), rows.churned.sum())
        assert row.expected_max_profit == pytest.approx(expected, rel=1e-4, abs=1e-6)
        assert row.max_profit == pytest.approx(profit(0.3).max())
        assert row.contacted_share == pytest.approx(share[profit(0.3).argmax()])


def test_the_curve_is_made_of_exact_points_and_holds_the_peak(demo, judged):
    curves = demo.query("from report_profit_curve where cohort = 'all'")
    assert 50 < (curves.scorer == "churn_probability").sum() <= 101
    for scorer, curve in curves.groupby("scorer"):
        share, profit = profit_by_cut(judged.dropna(subset=scorer), scorer)
        np.testing.assert_allclose(curve.profit, np.interp(curve.contacted_share, share, profit(0.3)), atol=1e-9)
        assert max(curve.profit.max(), 0) == pytest.approx(profit(0.3).max())
        assert curve.contacted_share.max() == 1
