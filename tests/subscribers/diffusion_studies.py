"""A small operator for the diffusion studies, and energies and best cuts worked out without ebb's SQL or kernels."""

from functools import cache

import networkx as nx
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from scipy.sparse import diags_array
from sklearn.metrics import precision_recall_curve

from ebb.demo.telecom import Telecom
from harness import Results, score

MODELS = ["spa", "spa_clique", "ssa", "ssa_clique"]
STUDIES = ["+subscriber_energy", "+subscriber_scores", "+path:models/studies/subscribers"]


def write_inputs(operator, folder):
    """The operator's three inputs as files. One subscriber in a hundred is a target."""
    roster = operator.subscribers().to_pandas()
    roster.assign(is_target=roster.index % 100 == 0).to_parquet(folder / "subscribers.parquet")
    pq.write_table(operator.churn(), folder / "churn.parquet")
    pq.write_table(operator.calls().read_all(), folder / "calls.parquet")


def inputs_in(folder):
    return {name: folder / f"{name}.parquet" for name in ("calls", "churn", "subscribers")}


def operator_inputs(once):
    """Six months of calls, so three score months with an outcome and one without."""
    operator = Telecom(subscribers=1200, months=6, seed=5)
    return inputs_in(once("operator-inputs", lambda folder: write_inputs(operator, folder)).folder)


def whole_run(once):
    inputs = operator_inputs(once)
    return once("operator", lambda folder: score(folder, select=STUDIES, sensitivity=True, **inputs))


def month_graphs(results):
    """Each score month's graph and seeds."""
    seeds = results.query("select score_month, subscriber_id from graph_nodes where is_seed")
    for month, edges in results["call_edges"].groupby("score_month"):
        graph = nx.DiGraph()
        for edge in edges.itertuples():
            graph.add_edge(edge.subscriber_a, edge.subscriber_b, weight=edge.events, status=edge.status_a)
            graph.add_edge(edge.subscriber_b, edge.subscriber_a, weight=edge.events, status=edge.status_b)
        yield month, graph, set(seeds.subscriber_id[seeds.score_month == month])


def energies_by_step(graph, seeds, spread=0.7):
    """The four models' energies at steps 0 to 30, a column each."""
    cliques = {node: [] for node in graph}
    for clique in nx.find_cliques(graph.to_undirected()):
        for node in clique if len(clique) >= 3 else ():
            cliques[node].append(clique)
    basic = np.array([float(node in seeds) for node in graph])
    shares = [np.mean([len(seeds & set(group)) / len(group) for group in cliques[v] or [graph[v]]]) for v in graph]

    weight = nx.to_scipy_sparse_array(graph, format="coo")
    strength = weight.sum(axis=0)
    sway = nx.to_scipy_sparse_array(graph, weight="status").multiply(weight).tocoo()
    sway.data = sway.data / (strength[sway.row] + strength[sway.col])
    steps = {
        "spa": lambda e: (1 - spread) * e + spread * (weight @ (e / strength)),
        "ssa": lambda e: e + spread * ((sway.T - diags_array(sway.sum(axis=0))) @ e),
    }
    columns = {}
    for model in MODELS:
        energy = basic + 2 * np.array(shares) - 1 if model.endswith("clique") else basic
        for step in range(31):
            columns[f"{model}_{step}"] = energy.round(12)
            energy = steps[model[:3]](energy)
    return pd.DataFrame(columns, index=list(graph))


@cache
def reference(database):
    """One row per ranked subscriber with a tie and month: outcome, cohorts, and energies as `<model>_<step>`."""
    results = Results(database.parent)
    months = [
        energies_by_step(graph, seeds).assign(
            score_month=month, is_seed_neighbour=[bool(seeds & set(graph[node])) for node in graph]
        )
        for month, graph, seeds in month_graphs(results)
    ]
    return results["subscriber_outcomes"].merge(pd.concat(months).reset_index(names="subscriber_id"))


def in_cohort(rows, cohort):
    if cohort == "all":
        return rows
    return rows[rows.is_seed_neighbour if cohort == "seed_neighbours" else "segment: " + rows.segment == cohort]


def best_f(churned, energy):
    precision, recall, _ = precision_recall_curve(churned.astype(bool), energy)
    return np.max(2 * precision * recall / np.maximum(precision + recall, 1e-300))
