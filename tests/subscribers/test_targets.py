"""Targeted scoring gives the whole graph's energies from a part of it."""

import networkx as nx
import numpy as np
import pandas as pd

from harness import refusal, score
from subscribers.diffusion_studies import MODELS, STUDIES, month_graphs, operator_inputs, reference, whole_run

FIXED = ", ".join(f"{model}_fixed" for model in MODELS)
MEASURES = f"""
    select subscriber_features.* exclude (energy), {FIXED}
    from subscriber_features left join diffused_energies using (node)
    where {{}} order by all
"""


def test_seeds_neighbours_get_the_whole_graphs_energies_and_measures_bit_for_bit(once, tmp_path):
    targeted = score(tmp_path, select=STUDIES, targets="seed_neighbours", **operator_inputs(once))
    expected = whole_run(once).query(MEASURES.format("seed_contacts > 0"))
    pd.testing.assert_frame_equal(targeted.query(MEASURES.format("true")), expected, check_exact=True)

    energy = targeted["subscriber_energy"].pivot(
        index=["subscriber_id", "score_month"], columns="model", values="energy"
    )
    np.testing.assert_array_equal(energy[MODELS], expected[FIXED.split(", ")])
    assert targeted["report_diffusion_steps"].steps.max() == 10
    assert "Only the targets" in (tmp_path / "output.txt").read_text()


def test_the_rosters_targets_are_scored_from_their_neighbourhoods_only(once, tmp_path):
    inputs, whole = operator_inputs(once), whole_run(once)
    targeted = score(tmp_path, select=["+subscriber_energy"], targets="roster", diffusion_steps=1, **inputs)
    targets = pd.read_parquet(inputs["subscribers"]).query("is_target").subscriber_id
    expected = reference(whole.database).query("subscriber_id in @targets", local_dict={"targets": targets})

    energy = targeted["subscriber_energy"].merge(expected)
    assert len(energy) == len(targeted["subscriber_energy"]) == 4 * len(expected) > 0
    for model, rows in energy.groupby("model"):
        np.testing.assert_allclose(rows.energy, rows[f"{model}_1"], rtol=0, atol=1e-11)

    diffused = targeted.query("from diffused_energies join graph_nodes using (node)")
    assert len(diffused) < len(whole["graph_nodes"]) / 3
    for month, graph, _ in month_graphs(whole):
        sources = set(expected.subscriber_id[expected.score_month == month])
        near = nx.multi_source_dijkstra_path_length(graph, sources, cutoff=2, weight=lambda *edge: 1)
        assert set(diffused.subscriber_id[diffused.score_month == month]) == set(near)


def test_targeting_a_roster_that_is_not_there_is_refused(once, tmp_path):
    calls = operator_inputs(once)["calls"]
    assert "is_target" in refusal(tmp_path, select=["+subscriber_outcomes"], targets="roster", calls=calls)
