import pandas as pd
import pytest

from exactness.agreement import assert_networks_agree, assert_subscribers_agree
from exactness.random_cases import CASES, MONTHS, NETWORK_SCORING, random_inputs, write_inputs
from harness import score


def ids(inputs, role):
    return list(inputs[role].iloc[:, 0]) if role in inputs else None


@pytest.mark.parametrize("name", CASES)
def test_networks_agree_with_the_reference(random_run, name):
    inputs, case = random_inputs(name), CASES[name]
    given = {"networks": inputs.get("networks"), "excluded": ids(inputs, "excluded") or ()}
    assert_networks_agree(random_run(name), inputs["events"], **given, **case.shared, **case.networks)


@pytest.mark.parametrize("lookback_months", [12, 24])
def test_a_history_of_several_blocks_agrees_with_the_reference(tmp_path, lookback_months):
    """The longest look-backs for which month_bits uses short and long integers."""
    events = random_inputs("defaults")["events"].query("network_id < '006'")
    days = pd.to_datetime(events.occurred_at.str[:10])
    eras = [events.assign(occurred_at=days - pd.DateOffset(months=MONTHS * era)) for era in range(5)]
    events = pd.concat([era.sample(frac=0.6, random_state=seed) for seed, era in enumerate(eras)]).astype(
        {"occurred_at": str}
    )

    inputs = write_inputs(tmp_path, {"events": events})
    results = score(tmp_path, select=NETWORK_SCORING, lookback_months=lookback_months, min_mau=3, **inputs)
    assert results["month_bits"].block.nunique() >= 3
    assert_networks_agree(results, events, lookback_months=lookback_months, min_mau=3)


@pytest.mark.parametrize("name", CASES)
def test_subscribers_agree_with_the_reference(random_run, name):
    inputs, case = random_inputs(name), CASES[name]
    given = {"churn": inputs.get("churn"), "roster": ids(inputs, "subscribers")}
    given["excluded"] = ids(inputs, "excluded") or ()
    assert_subscribers_agree(random_run(name), inputs["calls"], **given, **case.shared, **case.subscribers)


def test_the_demo_agrees_with_the_reference_at_the_papers_floor(demo):
    sample = list(
        demo.query("select distinct network_id from network_outcomes where churned order by 1").network_id[:3]
    )
    events = demo.query(f"from demo_events where network_id in {tuple(sample)}")
    months = demo["event_months"]
    given = {"as_of": f"{months.as_of.max():%Y-%m-%d}", "observed": set(months.month_index)}
    assert_networks_agree(demo, events, only=sample, min_mau=100, **given)


def test_the_cases_reach_every_status_and_tier(random_run):
    rows = [random_run(name)["network_health"] for name in CASES]
    assert set().union(*(row.status for row in rows)) == {"scored", "silent", "too_new", "feed_gap", "feed_ended"}
    assert set().union(*(row.health_tier.dropna() for row in rows)) == {"Severe", "High", "Moderate", "Low", "No Risk"}


@pytest.mark.parametrize("name", CASES)
def test_each_case_has_seeds_and_others_in_and_out_of_cliques(random_run, name):
    kinds = random_run(name).query("select distinct is_seed, clique_count > 0 from subscriber_energy")
    assert len(kinds) == 4
