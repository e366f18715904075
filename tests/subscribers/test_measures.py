"""The baselines' measures, churn by hops and the duration histogram."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from subscribers.diffusion_studies import month_graphs, operator_inputs, whole_run


@pytest.fixture(scope="module")
def whole(once):
    return whole_run(once)


@pytest.fixture(scope="module")
def calls(once):
    calls = pd.read_parquet(operator_inputs(once)["calls"])
    return calls.assign(day=calls.occurred_at.dt.tz_localize(None).dt.normalize())


def test_hops_and_their_churn_rates_are_networkxs(whole):
    outcomes = whole["subscriber_outcomes"].dropna(subset="churned").astype({"churned": bool})
    hops = {}
    for month, graph, seeds in month_graphs(whole):
        hops |= {(month, node): "no path" for node in graph}
        for distance, layer in enumerate(nx.bfs_layers(graph, seeds)):
            hops |= {(month, node): str(distance) if distance < 5 else "5+" for node in layer}
    outcomes["hops"] = [hops.get((row.score_month, row.subscriber_id), "no tie") for row in outcomes.itertuples()]

    report = whole["report_churn_by_hops"]
    assert report.hops.nunique() == 7
    for keys, rows in [(["score_month", "hops"], report.dropna()), (["hops"], report[report.score_month.isna()])]:
        expected = outcomes.groupby(keys).churned.agg(["size", "sum", "mean"])
        np.testing.assert_allclose(rows[["n", "churners", "churn_rate"]], expected)


def test_neighbourhood_baselines_match_the_graph_and_spa_run_for_long(whole):
    measures = whole["subscriber_scores"].set_index(["score_month", "subscriber_id"])
    for month, graph, seeds in month_graphs(whole):
        weight = nx.to_scipy_sparse_array(graph)
        is_seed = np.array([node in seeds for node in graph])
        strength, energy = weight.sum(axis=1), is_seed
        for _ in range(10_000):
            energy = 0.3 * energy + 0.7 * (weight @ (energy / strength))
        expected = pd.DataFrame(
            {
                "few_contacts": -(weight > 0).sum(axis=1),
                "churned_neighbours": weight @ is_seed / strength,
                "spa_steady": energy,
            },
            index=list(graph),
        )
        rows = measures.loc[month, expected.columns]
        np.testing.assert_allclose(rows, expected.reindex(rows.index, fill_value=0), atol=1e-9)


def test_usage_is_that_of_the_calls_before_the_month(whole, calls):
    for month, rows in whole["subscriber_scores"].groupby("score_month"):
        earlier = calls[calls.day < month]
        latest = earlier[earlier.day >= month - pd.DateOffset(months=1)]
        last_day = earlier.groupby("caller_id").day.max().reindex(rows.subscriber_id)
        assert list(-rows.low_usage) == list(latest.caller_id.value_counts().reindex(rows.subscriber_id, fill_value=0))
        assert list(rows.days_inactive) == list((month - last_day.fillna(pd.Timestamp("2025-06-30"))).dt.days)


def test_the_histogram_holds_the_graph_months_answered_calls(whole, calls):
    report = whole["report_call_durations"]
    assert report.score_month.nunique() == 4
    for month, bands in report.groupby("score_month"):
        in_graph = calls.day.dt.to_period("M") == month.to_period("M") - 3
        seconds = calls.duration_seconds[in_graph & (calls.kind == "call") & (calls.duration_seconds > 0)]
        assert bands.calls.sum() == len(seconds)
        for band in bands.astype({"up_to_seconds": float}).fillna({"up_to_seconds": np.inf}).itertuples():
            assert band.calls == seconds.between(band.over_seconds, band.up_to_seconds, "right").sum()
        limits = np.quantile(seconds, [1 / 3, 2 / 3], method="inverted_cdf")
        assert (bands[["short_call_seconds", "long_call_seconds"]] == limits).all(axis=None)
