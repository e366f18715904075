"""Whom to contact, in what order, and who weighs on them."""

import networkx as nx
import numpy as np
import pytest

from subscribers.risk.small_operator import BUDGET, END, inputs_before


def test_ranks_count_from_one_and_those_to_contact_come_first(whole, cut, demo):
    for results in (whole, cut, demo):
        risk = results["subscriber_risk"].sort_values("contact_rank")
        assert len(risk) == len(results["subscriber_outcomes"])
        assert risk.should_contact.any()
        for _, month in risk.groupby("score_month"):
            assert month.contact_rank.tolist() == list(range(1, len(month) + 1))
            assert month.should_contact.is_monotonic_decreasing


def test_expected_profit_uses_each_value_and_decides_the_order(whole):
    risk = whole["subscriber_risk"].dropna(subset="churn_probability")
    value = risk.subscriber_id.map(inputs_before(END)[2].set_index("subscriber_id").value).fillna(200)
    chance = risk.churn_probability
    assert risk.value.tolist() == value.tolist()
    np.testing.assert_allclose(risk.expected_profit, chance * (0.3 * (value - 10) - 1) - (1 - chance) * 11, atol=1e-9)
    assert (risk.should_contact == (risk.expected_profit > 0)).all()
    assert (risk.should_contact == (chance > risk.break_even_probability)).all()
    assert set(risk.contact_basis) == {"expected_profit"}

    order = risk.sort_values(["expected_profit", "churn_probability", "subscriber_id"], ascending=[False, False, True])
    assert (order.groupby("score_month").cumcount() + 1 == order.contact_rank).all()


def test_break_even_follows_value_and_costs(whole, cut):
    query = "select distinct value, break_even_probability from subscriber_risk where value in (0, 12, 200) order by 1"
    assert whole.query(query).break_even_probability.tolist() == pytest.approx([np.nan, np.nan, 11 / 67], nan_ok=True)
    assert cut.query(query).break_even_probability.tolist() == pytest.approx([np.nan, 6 / 6.4, 6 / 62.8], nan_ok=True)
    assert not whole["subscriber_risk"].query("value in (0, 12)").should_contact.any()


def test_a_budget_takes_the_top_of_every_month(cut):
    risk = cut["subscriber_risk"]
    assert set(risk.contact_basis) == {"budget"}
    assert set(risk.groupby("score_month").should_contact.sum()) == {BUDGET}


def test_without_a_probability_energy_ranks_and_its_threshold_decides(whole):
    risk = whole.query("""
        select risk.*, energy, coalesce(is_predicted_churner, false) as is_predicted, 0.3 * (value - 10) > 1 as can_pay
        from subscriber_risk as risk
        left join (from subscriber_energy where model = 'ssa_clique') using (subscriber_id, score_month)
        where churn_probability is null""")
    assert set(risk.contact_basis) == {"energy_threshold"}
    assert risk.should_contact.any()
    assert risk.energy.isna().any()
    assert (risk.should_contact == (risk.is_predicted & (risk.energy > 0) & risk.can_pay)).all()

    order = risk.sort_values(["can_pay", "energy", "subscriber_id"], ascending=[False, False, True])
    assert (order.groupby("score_month").cumcount() + 1 == order.contact_rank).all()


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
