"""Intervals for the reports' AUC and lift, and for each scorer's margin over the best baseline."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ebb.evaluation.intervals import FEWEST_UNITS, margins, rarer_units, share_interval
from ebb.evaluation.resampling import draw_units, resampled_auc, resampled_capture
from ebb.tables.relations import Relation, read

PERCENTILES = np.arange(5, 100, 5)
# The cohorts in which scorers are compared, each with the sample's column that marks its rows.
COMPARED = {"shared_rows": "is_shared", "regulars": "is_regular"}
INTERVALS = pa.schema(
    [
        *((name, pa.string()) for name in ("population", "cohort", "scorer", "metric")),
        ("percentile", pa.int32()),
        *((name, pa.float64()) for name in ("estimate", "low", "high")),
    ]
)


def read_overall(report: Relation, cohort: str) -> pd.DataFrame:
    """A report's rows for one cohort over all months."""
    return read(report.filter(f"score_month is null and cohort = '{cohort}'")).to_pandas()


def interval_table(sample: Relation, scorers: Relation, discrimination: Relation, lift: Relation) -> pa.Table:
    """AUC and lift on each scorer's own rows; AUC and margins on the rows that all share, and on regulars."""
    listed = read(scorers, order_by="population, list_order").to_pandas()
    own = listed.merge(read_overall(discrimination, "all"))
    compared = {cohort: listed.merge(read_overall(discrimination, cohort)) for cohort in COMPARED}
    captured = read_overall(lift, "all").set_index(["population", "scorer", "percentile"]).captured_share.sort_index()
    intervals: list[tuple[Any, ...]] = []
    for population, rows in read(sample, order_by="unit_number, score_index").to_pandas().groupby("population"):
        rows = rows.assign(unit=rows.unit_number - 1)
        draws = draw_units(rows.groupby("unit").weight.first().to_numpy())
        for scorer in own[own.population == population].itertuples():
            shares = captured[population, scorer.scorer][PERCENTILES].to_numpy()
            intervals += [
                (population, "all", scorer.scorer, *row) for row in own_intervals(scorer, shares, rows, draws)
            ]
        for cohort, judged in compared.items():
            found = compared_intervals(judged[judged.population == population], rows[rows[COMPARED[cohort]]], draws)
            intervals += [(population, cohort, *row) for row in found]
    return pa.Table.from_pylist([dict(zip(INTERVALS.names, row, strict=True)) for row in intervals], INTERVALS)


def own_intervals(scorer: Any, shares: np.ndarray, rows: pd.DataFrame, draws: np.ndarray) -> Iterator[tuple[Any, ...]]:
    """(metric, percentile, estimate, low, high) for one scorer."""
    columns = [f"score_{scorer.list_order}", "churned", "unit", "score_index"]
    score, churned, unit, month = (column.to_numpy() for _, column in rows[columns].dropna().items())
    units = rarer_units(unit, churned)
    if units < FEWEST_UNITS:
        return
    estimates = np.array([scorer.auc, *shares])
    tops = PERCENTILES / 100
    resampled = [
        resampled_auc(score, churned, unit, draws),
        resampled_capture(score, churned, unit, month, draws, tops),
    ]
    auc, *captures = np.column_stack([estimates, *share_interval(estimates, np.column_stack(resampled), units)])
    yield "auc", None, *auc
    for percentile, capture in zip(PERCENTILES, captures, strict=True):
        yield "lift", percentile, *(capture * 100 / percentile)


def compared_intervals(scorers: pd.DataFrame, rows: pd.DataFrame, draws: np.ndarray) -> Iterator[tuple[Any, ...]]:
    """(scorer, metric, percentile, estimate, low, high) for the scorers that could have been used at the time."""
    churned, unit = rows.churned.to_numpy(), rows.unit.to_numpy()
    units = rarer_units(unit, churned)
    if units < FEWEST_UNITS:
        return
    scorers = scorers[scorers.kind != "retrospective"]
    auc, is_baseline = scorers.auc.to_numpy(), (scorers.kind == "baseline").to_numpy()
    scores = (rows[f"score_{place}"].to_numpy() for place in scorers.list_order)
    resampled = np.column_stack([resampled_auc(score, churned, unit, draws) for score in scores])
    for name, *interval in zip(scorers.scorer, auc, *share_interval(auc, resampled, units), strict=True):
        yield name, "auc", None, *interval
    for name, *interval in zip(scorers.scorer[~is_baseline], *margins(auc, resampled, is_baseline, units), strict=True):
        yield name, "auc_margin", None, *interval
