"""Whom to contact, in what order, and who weighs on them."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from subscribers.risk.small_operator import BUDGET, CUT, END, MID_MONTH, inputs_before, operator


def test_ranks_count_from_one_and_those_to_contact_come_first(whole, cut, demo):
    for results in (whole, cut, demo):
        risk = results["subscriber_risk"].sort_values("contact_rank")
        assert len(risk) == len(results["subscriber_outcomes"])
        assert risk.should_contact.any()
        for _, month in risk.groupby("score_month"):
            assert month.contact_rank.tolist() == list(range(1, len(month) + 1))
            assert month.should_contact.is_monotonic_decreasing


def test_expected_profit_uses_each_value_and_decides_the_order(whole):
    risk = whole["subscriber_risk"].dropna(subset="churn_probability").query("contact_basis != 'withheld'")
    value = risk.subscriber_id.map(inputs_before(END)[2].set_index("subscriber_id").value).fillna(200)
    chance = risk.churn_probability
    assert risk.value.tolist() == value.tolist()
    np.testing.assert_allclose(risk.expected_profit, chance * (0.3 * (value - 10) - 1) - (1 - chance) * 11, atol=1e-9)
    assert (risk.should_contact == (risk.expected_profit > 0)).all()
    assert (risk.should_contact == (chance > risk.break_even_probability)).all()
    assert set(risk.contact_basis) == {"expected_profit"}

    assert risk.sort_values("contact_rank").groupby("score_month").expected_profit.is_monotonic_decreasing.all()


def test_break_even_follows_value_and_costs(whole, cut):
    query = "select distinct value, break_even_probability from subscriber_risk where value in (0, 12, 200) order by 1"
    assert whole.query(query).break_even_probability.tolist() == pytest.approx([np.nan, np.nan, 11 / 67], nan_ok=True)
    assert cut.query(query).break_even_probability.tolist() == pytest.approx([np.nan, 6 / 6.4, 6 / 62.8], nan_ok=True)
    assert not whole["subscriber_risk"].query("value in (0, 12)").should_contact.any()


def test_a_budget_takes_the_top_of_every_month(cut):
    risk = cut["subscriber_risk"].query("contact_basis != 'withheld'")
    assert set(risk.contact_basis) == {"budget"}
    assert set(risk.groupby("score_month").should_contact.sum()) == {BUDGET}


def test_a_month_after_a_hole_or_the_end_of_the_calls_is_neither_listed_nor_published(whole):
    risk = whole["subscriber_risk"]
    withheld = risk.query("contact_basis == 'withheld'")
    assert set(withheld.score_month.dt.strftime("%Y-%m")) == {"2025-06", "2025-12", "2026-01"}
    assert not withheld.should_contact.any()
    assert set(whole["subscriber_risk_published"].score_month) == set(risk.score_month) - set(withheld.score_month)
    assert whole["contact_list"].empty
    assert "There is no contact list for this month" in whole.output


def test_the_contact_list_is_the_latest_months_people_to_contact(cut):
    listed = cut.query("from contact_list order by contact_rank")
    expected = cut.query(f"from subscriber_risk where should_contact and score_month = '{CUT}' order by contact_rank")
    assert len(listed) == BUDGET
    pd.testing.assert_frame_equal(listed.drop(columns="segment"), expected[listed.columns.drop("segment")])


def test_without_a_probability_the_contacts_of_leavers_are_listed_by_their_energy(whole):
    risk = whole.query("""
        select
            risk.*, energies.energy, 0.3 * (value - 10) > 1 as can_pay,
            coalesce(is_predicted_churner and seed_contacts > 0, false) as is_predicted
        from subscriber_risk as risk
        join subscriber_features using (subscriber_id, score_month)
        left join (from subscriber_energy where model = 'ssa_clique') as energies using (subscriber_id, score_month)
        where churn_probability is null and contact_basis <> 'withheld' order by contact_rank""")
    assert set(risk.contact_basis) == {"energy_threshold"}
    assert risk.should_contact.any()
    assert (risk.should_contact == (risk.is_predicted & (risk.energy > 0) & risk.can_pay)).all()
    for _, month in risk[risk.should_contact].groupby("score_month"):
        assert month.energy.is_monotonic_decreasing
        assert set(month.driver) == {"churned_contacts"}


def test_without_a_churn_list_those_who_have_gone_silent_are_not_offered(prepaid):
    left_at = operator().churn().to_pandas().set_index("subscriber_id").churned_at
    risk = prepaid.query(f"from subscriber_risk where score_month = '{CUT}'").set_index("subscriber_id")
    gone = risk.loc[risk.index.intersection(left_at.index[left_at < CUT])]
    assert len(gone) > 15
    assert gone.is_silent.mean() > 0.8
    assert not gone.should_contact.any()
    assert risk.expected_profit.isna().equals(risk.is_silent)
    assert risk.is_silent[~risk.index.isin(left_at.index[left_at < MID_MONTH])].mean() < 0.1
    assert len(prepaid["contact_list"]) == BUDGET


def test_without_a_churn_list_the_profit_rests_on_those_who_call_and_then_go_silent(prepaid):
    rows = prepaid.query("""
        select savable_probability, coalesce(later.churned, false) as is_savable
        from subscriber_risk as risk
        left join subscriber_outcomes as later
            on risk.subscriber_id = later.subscriber_id and risk.score_month + interval 1 month = later.score_month
        where savable_probability is not null and risk.score_month < '2025-09-01'""")
    assert rows.savable_probability.mean() == pytest.approx(rows.is_savable.mean(), rel=0.3)


def heaviest_churners(graph, seeds, subscriber):
    """Each seed within two ties, as (hops, minus its weight, its id), by trying every path."""

    def share(a, b):
        return graph[a][b]["events"] / graph.degree(a, weight="events")

    paths = [(1, -share(subscriber, seed), seed) for seed in seeds & set(graph[subscriber])]
    for via in graph[subscriber]:
        paths += [(2, -share(subscriber, via) * share(via, seed), seed) for seed in seeds & set(graph[via])]
    return sorted({path[2]: path for path in sorted(paths, reverse=True)}.values())[:5]


@pytest.mark.parametrize("name", ["demo", "mathoverflow"])
def test_influences_are_the_heaviest_churners_within_two_ties(name, request, public_run):
    results = request.getfixturevalue("demo") if name == "demo" else public_run(name)
    newest = "score_month = (select max(score_month) from subscriber_risk)"
    edges = results.query(f"from call_edges where {newest}")
    graph = nx.from_pandas_edgelist(edges, "subscriber_a", "subscriber_b", "events")
    seeds = set(results.query(f"from subscriber_energy where is_seed and {newest}").subscriber_id)
    flagged = results.query(f"from subscriber_risk where should_contact and {newest} order by all").subscriber_id
    expected = [(one, *path) for one in flagged if one in graph for path in heaviest_churners(graph, seeds, one)]

    found = results.query(f"from subscriber_influences where {newest} order by subscriber_id, influence_rank")
    assert set(found.hops) == {1, 2}
    assert list(zip(found.subscriber_id, found.hops, -found.weight, found.churner_id, strict=True)) == expected
    for row in found.query("hops == 2").itertuples():
        assert nx.is_path(graph, [row.subscriber_id, row.via_id, row.churner_id])
