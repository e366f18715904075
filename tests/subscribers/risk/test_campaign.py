"""The holdout, and what report_campaign makes of it."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from subscribers.risk.small_operator import CUT


@pytest.fixture(scope="module")
def report(measured):
    """report(groups) runs the model's own SQL on other rows of campaign_groups."""
    (compiled,) = measured.folder.glob(".work/**/compiled/**/report_campaign.sql")
    sql = compiled.read_text()
    sql = "with " + sql[sql.index("counts as (") :].replace("__dbt__cte__campaign_groups", "given")

    def run(groups):
        with duckdb.connect() as connection:
            connection.register("given", groups)
            return connection.sql(sql).df().sort_values("score_month")

    return run


def group(month, size, leavers, *, is_holdout=False, reached=None):
    reached = (0 if is_holdout else size) if reached is None else reached
    place = np.arange(size)
    churned = pd.array([None] * size if leavers is None else place < leavers, "boolean")
    return pd.DataFrame(
        {
            "score_month": month,
            "is_holdout": is_holdout,
            "value": 200.0,
            "is_reached": place < reached,
            "churned": churned,
        }
    )


def simulated(rng, campaigns, size, save_rate):
    """A campaign a month, and how many each saves on average. The riskiest are the hardest to reach."""
    rows = campaigns * size
    risk, is_holdout = rng.beta(3, 9, rows), rng.random(rows) < 0.2
    is_reached = ~is_holdout & (rng.random(rows) > risk)
    groups = pd.DataFrame(
        {
            "score_month": np.arange(rows) // size,
            "is_holdout": is_holdout,
            "value": 200.0,
            "is_reached": is_reached,
            "churned": rng.random(rows) < risk * (1 - save_rate * is_reached),
        }
    )
    return groups, pd.Series(save_rate * risk * is_reached).groupby(groups.score_month).sum().to_numpy()


def test_a_random_share_of_those_worth_contacting_is_held_out_and_stays_so(drawn, measured):
    risk = drawn["subscriber_risk"].query("contact_basis == 'budget'")
    worth = risk.query("contact_rank <= 300")
    assert (worth.is_holdout != worth.should_contact).all()
    assert risk.is_holdout.sum() == worth.is_holdout.sum()
    for half in (worth.query("contact_rank <= 150"), worth.query("contact_rank > 150")):
        assert binomtest(int(half.is_holdout.sum()), len(half), 0.3).pvalue > 0.01

    query = f"select subscriber_id from subscriber_risk where is_holdout and score_month = '{CUT}' order by 1"
    assert drawn.query(query).equals(measured.query(query.replace("_risk", "_risk_published")))
    again = worth.merge(measured["subscriber_risk"].query("contact_rank <= 300"), on=["subscriber_id", "score_month"])
    assert again.is_holdout_x.equals(again.is_holdout_y)
    assert drawn["contact_list"].merge(drawn.query(query)).empty


def test_the_report_counts_the_groups_as_they_were_published(drawn, measured):
    risk = drawn.query(f"from subscriber_risk where score_month = '{CUT}'")
    left = risk.subscriber_id.isin(pd.read_parquet(measured.folder / "churn.parquet").subscriber_id)
    expected = {
        "contacted": risk.should_contact.sum(),
        "held_out": risk.is_holdout.sum(),
        "reached": len(pd.read_parquet(measured.folder / "contacts.parquet")),
        "held_out_reached": 0,
        "contacted_churn_rate": left[risk.should_contact].mean(),
        "held_out_churn_rate": left[risk.is_holdout].mean(),
    }
    assert measured["report_campaign"][list(expected)].to_dict("records") == [pytest.approx(expected)] * 2


def test_a_worked_campaign(report):
    """Newcombe (1998), Table II: 56/70 against 48/80 differ by 0.2, from 0.0524 to 0.3339."""
    month, _ = report(pd.concat([group(1, 80, 48), group(1, 70, 56, is_holdout=True)])).itertuples()
    assert [month.saved, month.saved_low, month.saved_high] == pytest.approx([16, 80 * 0.0524, 80 * 0.3339], abs=0.01)
    # The 32 who stayed took an offer of 10, and each of 80 contacts cost 1.
    assert month.profit == pytest.approx(16 * 200 - 320 - 80)
    assert (
        month.verdict == "Of the 80 on the list, contacting kept about 16 who would have left (95% interval: 4 to 27)."
    )


def test_each_finding_and_what_is_pooled(report):
    months = {
        "too_small": [(20, 2, None), (5, 1, 0)],
        "no_effect": [(5000, 1000, None), (5000, 1000, 0)],
        "lost": [(500, 200, None), (100, 10, 0)],
        "pending": [(20, None, None), (5, None, 0)],
        "no_control": [(20, 2, None), (5, 1, 5)],
    }
    groups = [
        group(month, size, leavers, is_holdout=reached is not None, reached=reached)
        for month, both in enumerate(months.values())
        for size, leavers, reached in both
    ]
    rows = report(pd.concat([*groups, group(8, 20, 2), group(9, 20, 2, reached=0)]))
    assert list(rows.finding) == [*months, "no_control", "lost"]
    assert list(rows.saved) == pytest.approx([2, 0, -150, np.nan, np.nan, np.nan, -148], nan_ok=True)


@pytest.mark.parametrize(("size", "save_rate"), [(60, 0.3), (500, 0.3), (500, 0)])
def test_the_interval_covers_the_true_saving_95_times_in_100(report, size, save_rate):
    groups, truth = simulated(np.random.default_rng(1), 1000, size, save_rate)
    rows = report(groups).dropna(subset="score_month")
    assert ((rows.saved_low <= truth) & (truth <= rows.saved_high)).mean() == pytest.approx(0.95, abs=0.02)
    assert rows.saved.mean() == pytest.approx(truth.mean(), abs=0.004 * size + 0.2)
    if not save_rate:
        assert (rows.finding == "saved").mean() < 0.04


def test_the_interval_over_months_of_unlike_risk_and_holdout_covers_it_too(report):
    rng = np.random.default_rng(2)
    months = [(300, 30, 0.4), (200, 200, 0.1), (100, 40, 0.25)]
    truth = sum(0.3 * risk * listed for listed, _, risk in months)
    covered = []
    for _ in range(100):
        groups = [group(n, listed, rng.binomial(listed, 0.7 * risk)) for n, (listed, _, risk) in enumerate(months)]
        groups += [
            group(n, held, rng.binomial(held, risk), is_holdout=True) for n, (_, held, risk) in enumerate(months)
        ]
        pooled = report(pd.concat(groups)).iloc[-1]
        covered.append(pooled.saved_low <= truth <= pooled.saved_high)
    assert sum(covered) >= 88
