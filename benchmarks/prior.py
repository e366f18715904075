"""Fits the prior for falling under the floor, and measures the model on each set with a prior from the others.

Run as `python -m benchmarks.prior FOLDER`, where the folder holds the public communities. ebb runs once on each.
A floor only selects rows and shifts the terms, so the other floors are worked out here from the same run.
"""

import tempfile
from collections.abc import Mapping
from pathlib import Path

import click
import duckdb
import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from ebb.command.project import Request, run_dbt
from ebb.risk.walk_forward import Examples, Prior, fit, walk_forward

SETS = ("apache", "zulip", "gitter", "slack_channels", "commits", "leetcode", "dao")
FLOORS = (5, 10, 30, 100)
TERMS = ["headroom", "latest_headroom"]
SIGNS = np.full(len(TERMS), -1)
SPREAD = 0.1
MOST_OUTCOMES = 600  # No set counts for more at one floor, so that the prior is not merely the largest set's.
FEWEST_JUDGED = 100
HORIZON = 5

MONTHS = f"""
    select features.*, later.mau as outcome_mau
    from main_ebb_internal.network_features as features
    join main_ebb_internal.network_features as later
        on features.network_id = later.network_id and features.score_index + {HORIZON} = later.score_index
    where features.log_forecast is not null and later.trend is not null
    order by features.score_index, features.network_id
"""

Months = Mapping[str, pd.DataFrame]


def read_months(database: Path) -> pd.DataFrame:
    """A run's network-months that have a forecast, and whose MAU at the horizon is known."""
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(MONTHS).df()


def at_floor(months: pd.DataFrame, floor: int) -> pd.DataFrame:
    """The rows that ebb would score, with their terms, outcome and forecast error."""
    rows = months[months.mau >= floor]
    keeps_falling = rows.is_shrinking & (rows.mau < rows.mau_1) & (rows.mau_1 < rows.mau_2) & (rows.mau_2 < rows.mau_3)
    sizes = np.column_stack([rows.log_forecast.where(keeps_falling, np.log1p(rows.mean_mau)), np.log1p(rows.mau)])
    return rows.assign(
        **dict(zip(TERMS, np.arcsinh((sizes - np.log1p(floor)) / np.sqrt(0.03 + 2 / floor)).T, strict=True)),
        churned=(rows.outcome_mau < floor) | (10 * rows.outcome_mau <= rows.mau),
        error=(np.log1p(rows.outcome_mau) - rows.log_forecast) / rows.forecast_scale,
        weight=1.0,
    )


def examples(rows: pd.DataFrame) -> Examples:
    return Examples(*map(np.asarray, (rows[TERMS], rows.churned, rows.weight, rows.score_index + HORIZON)))


def fit_prior(sets: Months) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients, and the 10th and 90th percentiles of the forecast's errors, over all floors."""
    parts = [at_floor(months, floor) for months in sets.values() for floor in FLOORS]
    rows = pd.concat(part.assign(weight=min(1, MOST_OUTCOMES / len(part)) / len(FLOORS)) for part in parts if len(part))
    vague = Prior(np.zeros(1 + len(TERMS)), np.full(1 + len(TERMS), 3.0))
    errors = np.quantile(rows.error, [0.1, 0.9], weights=rows.weight, method="inverted_cdf")
    return fit(examples(rows), vague, SIGNS, start=vague.mean), errors


def probabilities(rows: pd.DataFrame, coefficients: np.ndarray) -> np.ndarray:
    """What ebb gives, starting from these coefficients and learning from each outcome once it is known."""
    months, place = np.unique(rows.score_index, return_inverse=True)
    prior = Prior(coefficients, np.full(len(coefficients), SPREAD))
    fits = walk_forward(examples(rows), months, most_rows=len(rows), prior=prior, signs=SIGNS)
    fitted = np.array([each.coefficients for each in fits])[place]
    return expit(fitted[:, 0] + (fitted[:, 1:] * rows[TERMS].to_numpy()).sum(axis=1))


def figures(rows: pd.DataFrame, errors: np.ndarray) -> dict[str, float]:
    gaps = (rows.probability - rows.churned).groupby(np.floor(10 * rows.probability)).sum()
    return {
        "rows": len(rows),
        "churned": rows.churned.sum(),
        "auc": roc_auc_score(rows.churned, rows.probability),
        "mean_mau_auc": roc_auc_score(rows.churned, -rows.mean_mau),
        "calibration_error": gaps.abs().sum() / len(rows),
        "coverage": rows.error.between(*errors).mean(),
        "forecast_miss": (rows.error * rows.forecast_scale).abs().mean(),
        "no_change_miss": (np.log1p(rows.outcome_mau) - np.log1p(rows.mau)).abs().mean(),
    }


def held_out_figures(sets: Months) -> pd.DataFrame:
    """For each floor and set that has enough rows with six months behind them."""
    table = {}
    for name, months in sets.items():
        coefficients, errors = fit_prior({other: sets[other] for other in sets if other != name})
        for floor in FLOORS:
            rows = at_floor(months, floor)
            is_judged = rows.history_months >= 6
            if is_judged.sum() >= FEWEST_JUDGED:
                rows = rows.assign(probability=probabilities(rows, coefficients))
                table[floor, name] = figures(rows[is_judged], errors)
    return pd.DataFrame(table).T.sort_index()


def run(folder: Path, name: str, database: Path) -> None:
    networks = folder / f"{name}_networks.csv"
    settings = {
        "ebb_events": str(folder / f"{name}.parquet"),
        "ebb_networks": str(networks) if networks.exists() else None,
    }
    run_dbt(Request(settings, select=["+network_features"]), database)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
def main(folder: Path) -> None:
    """Print the prior that the communities in FOLDER give, for macros/networks/, and leave-one-set-out figures."""
    with tempfile.TemporaryDirectory() as work:
        for name in SETS:
            run(folder, name, Path(work) / f"{name}.duckdb")
        report({name: read_months(Path(work) / f"{name}.duckdb") for name in SETS})


def report(sets: Months) -> None:
    coefficients, errors = fit_prior(sets)
    click.echo(f"floor_terms: {dict(zip(['intercept', *TERMS], coefficients.round(2).tolist(), strict=True))}")
    click.echo(f"forecast_errors: {errors.round(1).tolist()}\n")
    table = held_out_figures(sets)
    click.echo(f"{table.round(3).to_string()}\n\nMeans\n{table.groupby(level=0).mean().round(3).to_string()}")


if __name__ == "__main__":
    main()
