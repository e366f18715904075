"""The member models on made-up events, against the raw rows."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from members.raw_rows import SENTENCES, assert_reasons_are_true, dated
from risk.rendering import Warehouse

KEY = ["network_id", "user_id", "score_month"]
START = pd.Timestamp("2024-01-01")
GAP = 2024 * 12 + 8  # The feed lacks September.


def made_up_events():
    """Each of 500 people has a spell in one or two networks, at a rate of their own."""
    random, rows = np.random.default_rng(4), []
    for user in range(500):
        for network in random.choice(["a", "b", "ended"], random.integers(1, 3), replace=False):
            start, length = random.uniform(-100, 480), random.exponential(150)
            days = start + length * random.random(1 + random.poisson(length * random.lognormal(-2.7, 1.2)))
            rows += [(network, f"u{user}", START + pd.Timedelta(days=day)) for day in days if 0 <= day < 547]
    events = dated(pd.DataFrame(rows, columns=["network_id", "user_id", "occurred_at"]))
    return events[events.month_index != GAP]


EVENTS = made_up_events()


def scored(events, **options):
    months = events.groupby(["network_id", "user_id", "month_index"], as_index=False).agg(
        events=("day", "size"), day_bits=("day", lambda days: sum(2 ** (day - 1) for day in set(days)))
    )
    feed = np.arange(events.month_index.min(), events.month_index.max() + 1)
    tables = {
        "member_flows": months.assign(user_name=months.user_id.str.upper(), features=1),
        "event_months": pd.DataFrame({"month_index": feed, "is_observed": np.isin(feed, events.month_index)}),
        "input_networks": pd.DataFrame({"network_id": ["ended"], "observed_until": [pd.Timestamp("2025-03-30")]}),
    }
    return Warehouse(tables, scores_networks=lambda: False, **options)


@pytest.fixture(scope="module")
def run():
    return scored(EVENTS)


def test_everyone_active_last_month_has_a_probability_and_a_rank(run):
    risks = run["member_risk"]
    active = EVENTS.assign(score_month=EVENTS.occurred_at.dt.normalize() + pd.offsets.MonthBegin())
    active = active[(active.network_id != "ended") | (active.score_month <= "2025-03-01")]
    assert risks.set_index(KEY).events.to_dict() == active.groupby(KEY).size().to_dict()
    assert risks.churn_probability.between(0, 1, inclusive="neither").all()
    assert (risks.user_name == risks.user_id.str.upper()).all()
    assert risks.groupby("score_month").basis.first().iloc[[0, 2, -1]].tolist() == ["prior", "prior", "own_history"]
    for _, month in risks.sort_values("contact_rank").groupby("score_month"):
        assert month.contact_rank.tolist() == list(range(1, len(month) + 1))
        assert month.expected_events_lost.is_monotonic_decreasing


def test_every_reason_is_true_of_the_raw_rows(run):
    risks = run["member_risk"]
    assert set(risks.reason_kind) == set(SENTENCES)
    assert risks.reason.str.contains("recorded").any()
    assert risks.reason.str.contains("another network").any()
    assert_reasons_are_true(risks, EVENTS)


@pytest.mark.parametrize("silent_months", [1, 3])
def test_an_outcome_is_a_silence_in_months_that_all_have_a_feed(silent_months):
    active, fed = set(zip(EVENTS.network_id, EVENTS.user_id, EVENTS.month_index, strict=True)), set(EVENTS.month_index)
    outcomes = scored(EVENTS, settings={"member_silent_months": silent_months})["member_outcomes"]
    expected = []
    for network, user, month, _ in outcomes.itertuples(index=False):
        ahead = {month.year * 12 + month.month - 1 + later for later in range(silent_months)}
        is_seen = ahead <= fed and (network != "ended" or max(ahead) < 2025 * 12 + 2)
        expected.append(not any((network, user, index) in active for index in ahead) if is_seen else pd.NA)
    assert set(expected) == {True, False, pd.NA}
    pd.testing.assert_extension_array_equal(outcomes.churned.array, pd.array(expected, "boolean"))


@pytest.mark.parametrize("cut", ["2024-02-01", "2024-08-01", "2025-04-01"])
def test_deleting_the_future_changes_no_past_row(run, cut):
    whole = run["member_risk"]
    past = scored(EVENTS[EVENTS.occurred_at < cut])["member_risk"]
    pd.testing.assert_frame_equal(past, whole[whole.score_month <= cut].reset_index(drop=True), check_exact=True)


def test_the_list_opens_with_the_fading_regular_and_not_the_busy_visitor():
    days = {
        "fading": [*pd.date_range("2024-01-01", "2024-05-31", freq="3D"), "2024-06-02"],
        "steady": pd.date_range("2024-01-01", "2024-06-30", freq="2D"),
        "visitor": ["2024-06-03"] * 40,
    }
    rows = [("a", user, pd.Timestamp(day)) for user, own in days.items() for day in own]
    events = dated(pd.DataFrame(rows, columns=["network_id", "user_id", "occurred_at"]))
    risks = scored(events, engine="postgres")["member_risk"].query("score_month >= '2024-07-01'").set_index("user_id")
    assert risks.sort_values("churn_probability").index.tolist() == ["steady", "fading", "visitor"]
    assert risks.contact_rank["fading"] == 1
    assert risks.reason["fading"] == (
        "They fell from about 10 events a month in the previous 5 months to 1 last month, "
        "with none in its final 28 days."
    )
    assert risks.expected_events_lost["visitor"] == pytest.approx(risks.churn_probability["visitor"] * 40 / 6 / 36)


def test_the_reports_judge_everyone_and_regulars(run):
    rows = run["member_risk"].merge(run["member_outcomes"]).dropna(subset="churned").astype({"churned": bool})
    aucs = run["report_intervals"].query("metric == 'auc'").set_index(["cohort", "scorer"]).estimate
    for cohort, judged in {"all": rows, "regulars": rows[rows.months_active >= 3]}.items():
        scores = {
            "churn_probability": judged.churn_probability.round(12),
            "months_active": -judged.months_active,
            "recency": judged.days_silent,
            "low_usage": -judged.events,
        }
        expected = {name: roc_auc_score(judged.churned, score) for name, score in scores.items()}
        assert aucs[cohort].to_dict() == pytest.approx(expected)
    verdict = run["report_verdict"].set_index("population").loc["member"]
    assert (verdict.challenger, verdict.best_baseline, verdict.n) == ("churn_probability", "recency", len(rows))
    assert verdict.margin == pytest.approx(aucs["all", "churn_probability"] - aucs["all", "recency"])
    assert f"churn probability (AUC {expected['churn_probability']:.3f})" in verdict.verdict.split("Among regulars")[1]
    assert "random" not in verdict.verdict


def test_past_a_limit_the_reports_judge_a_sample_of_whole_members_and_say_so():
    run = scored(EVENTS, most_judged_rows=lambda: 800)
    known, judged = run["member_outcomes"].dropna(), run["member_scores"]
    assert 600 < len(judged) < 1000
    assert len(judged) == known.user_id.isin(judged.user_id).sum()
    assert f"in a random {800 / len(known):.1%} of the members" in run["report_verdict"].verdict[0]
