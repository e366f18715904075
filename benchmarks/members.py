"""Fits the members' prior, and measures the model on communities that its prior never saw.

Run as `python -m benchmarks.members FOLDER`, where the folder holds the public communities.
"""

import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import duckdb
import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from benchmarks.member_peers import TRIED, bg_nbd, tried_signals
from ebb.command.project import Request, run_dbt
from ebb.risk.walk_forward import Examples, Prior, fit
from ebb.tables.fits import fitted_rows, read_examples

SETS = ("apache", "commits", "dao", "gitter", "leetcode", "slack_channels", "slack_workspace", "travel", "zulip")
SCORING = ("member_activity", "member_networks", "member_examples", "member_fits", "member_risk")
DRAWN = 6000  # Rows that each community gives the prior, so that it is not merely the largest one's.

# Users' exports start in mid-life and are often short, which the whole histories would not teach.
CUT_INTO_HALF_YEARS = "update member_flows set network_id = (month_index // 6) || ' ' || network_id"
FEATURES = """
    select
        * replace ({network_id} as network_id),
        hash(user_id, network_id, score_index) as lot,
        {formulas}
    from member_activity join member_networks using (network_id, score_index)
"""
JUDGED = """
    select network_id, user_id, score_index, outcomes.churned, earlier_active_months, days_silent, columns('^term_')
    from ({features}) join member_outcomes as outcomes using (network_id, user_id, score_month)
    where outcomes.churned is not null
    order by lot, network_id, user_id, score_index
"""


@dataclass(frozen=True)
class Community:
    """One set's rows with a known outcome, in random order, and what its run learnt from."""

    events: Path
    terms: pd.DataFrame
    sample: Examples
    rows: pd.DataFrame
    short_rows: pd.DataFrame
    seconds: float

    @property
    def source(self) -> str:
        """The two Slack sets hold the same events, so neither may teach the other."""
        return self.events.stem.split("_")[0]


def connect(database: Path) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(database).execute("set search_path = 'main,main_ebb_internal'")


def measure(events: Path, database: Path) -> Community:
    """Runs ebb on one set: whole, again for the time of its member models, and cut into short exports."""
    networks = events.with_name(f"{events.stem}_networks.csv")
    settings = {"ebb_events": str(events), "ebb_members": True}
    settings |= {"ebb_networks": str(networks)} if networks.exists() else {}
    run_dbt(Request(settings, select=["+member_outcomes", "risk_terms"]), database)
    started = time.perf_counter()
    run_dbt(Request(settings, select=SCORING), database)
    seconds = time.perf_counter() - started

    with connect(database) as connection:
        terms = connection.sql("from risk_terms where population = 'member' order by place").df()
        formulas = ", ".join(f"({term.formula})::double as term_{term.term}" for term in terms[1:].itertuples())
        sample = read_examples(connection.table("member_examples"), list(terms.term[1:]))
        rows = connection.sql(JUDGED.format(features=FEATURES.format(network_id="network_id", formulas=formulas))).df()
        rows = rows.merge(tried_signals(connection, events), how="left")
        connection.execute(CUT_INTO_HALF_YEARS)
    run_dbt(Request(settings, select=SCORING[:2]), database)
    with connect(database) as connection:
        uncut = FEATURES.format(network_id="substring(network_id, strpos(network_id, ' ') + 1)", formulas=formulas)
        short_rows = connection.sql(JUDGED.format(features=uncut)).df()
    return Community(events, terms, sample, rows, short_rows, seconds)


def fit_prior(tables: Sequence[pd.DataFrame], signs: Mapping[str, int]) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients of the signed columns, intercept first, and their means. Each table counts alike."""
    drawn = [table[:DRAWN] for table in tables]
    rows = pd.concat(table.assign(weight=DRAWN / len(table)) for table in drawn)
    features, weight = rows[list(signs)].to_numpy(float), rows.weight.to_numpy()
    examples = Examples(features, rows.churned.to_numpy(bool), weight, rows.score_index.to_numpy())
    vague = Prior(np.zeros(len(signs) + 1), np.full(len(signs) + 1, 3.0))
    return fit(examples, vague, np.array(list(signs.values())), vague.mean), np.r_[1, np.average(features, 0, weight)]


def signed_columns(terms: pd.DataFrame) -> dict[str, int]:
    return {f"term_{term.term}": term.sign for term in terms[1:].itertuples()}


def with_prior(terms: pd.DataFrame, teachers: Sequence[Community]) -> pd.DataFrame:
    tables = [table for teacher in teachers for table in (teacher.rows, teacher.short_rows)]
    prior, typical = fit_prior(tables, signed_columns(terms))
    return terms.assign(prior=prior.round(2), typical=typical.round(2))


def probability(rows: pd.DataFrame, terms: pd.DataFrame, coefficients: np.ndarray) -> np.ndarray:
    return expit((np.column_stack([np.ones(len(rows)), rows[list(signed_columns(terms))]]) * coefficients).sum(axis=1))


def calibration_error(churned: np.ndarray, forecast: np.ndarray) -> float:
    """The mean gap between forecast and churn rate, over ten equal bands of probability."""
    return float(np.abs(np.bincount((10 * forecast).astype(int), forecast - churned)).sum() / len(churned))


def held_out_figures(community: Community, teachers: Sequence[Community], with_peer: bool) -> dict[str, float]:
    """How the model does from the others' prior, refitted each month as in a run."""
    rows, short_rows, terms = community.rows, community.short_rows, with_prior(community.terms, teachers)
    fits = pd.DataFrame(fitted_rows(terms.to_dict("records"), community.sample, np.unique(rows.score_index)))
    forecast = probability(rows, terms, fits.set_index("score_index").loc[rows.score_index, terms.term].to_numpy())
    churned, is_regular = rows.churned.to_numpy(bool), rows.earlier_active_months >= 2
    cold, cold_churned = probability(short_rows, terms, terms.prior.to_numpy()), short_rows.churned.to_numpy(bool)
    figures = {
        "member_months": len(rows),
        "auc": roc_auc_score(churned, forecast),
        "regulars": roc_auc_score(churned[is_regular], forecast[is_regular]),
        "months_active": roc_auc_score(churned, -rows.earlier_active_months),
        "recency": roc_auc_score(churned, rows.days_silent),
        "calibration": calibration_error(churned, forecast),
        "short_auc": roc_auc_score(cold_churned, cold),
        "short_calibration": calibration_error(cold_churned, cold),
        "seconds": community.seconds,
    }
    if with_peer:
        started = time.perf_counter()
        peer = bg_nbd(community.events, rows)
        figures |= {"bg_nbd_seconds": time.perf_counter() - started, "bg_nbd": roc_auc_score(churned, peer)}
    return figures


def signal_gains(communities: Sequence[Community]) -> pd.DataFrame:
    """What each term adds to the rest, and each tried signal to all of them: mean AUC on sets left out of the fit."""

    def mean_auc(signs: Mapping[str, int]) -> np.ndarray:
        aucs = []
        for community in communities:
            prior, _ = fit_prior([other.rows for other in communities if other.source != community.source], signs)
            rows = community.rows[: 10 * DRAWN]
            score, is_regular = rows[list(signs)].to_numpy(float) @ prior[1:], rows.earlier_active_months >= 2
            aucs.append([roc_auc_score(rows.churned[among], score[among]) for among in (slice(None), is_regular)])
        return np.mean(aucs, axis=0)

    kept = signed_columns(communities[0].terms)
    whole = mean_auc(kept)
    gains = {name: whole - mean_auc({other: kept[other] for other in kept if other != name}) for name in kept}
    gains |= {name: mean_auc(kept | dict.fromkeys(columns, 0)) - whole for name, columns in TRIED.items()}
    return pd.DataFrame(gains, index=["auc", "regulars"]).T


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--peer/--no-peer", default=True, help="Fit BG/NBD too, which takes most of the time.")
def main(folder: Path, peer: bool) -> None:
    """Print the prior for macros/members/model.sql, leave-one-set-out figures, and what each signal adds."""
    with tempfile.TemporaryDirectory() as work:
        communities = [measure(folder / f"{name}.parquet", Path(work) / f"{name}.duckdb") for name in SETS]
    click.echo(with_prior(communities[0].terms, communities)[["term", "prior", "typical"]].to_string(index=False))
    figures = [
        held_out_figures(community, [other for other in communities if other.source != community.source], peer)
        for community in communities
    ]
    table = pd.DataFrame(figures, SETS, dtype=float)
    table.loc["mean"] = table.mean()
    click.echo(f"\n{table.round(3).to_string()}\n\n{signal_gains(communities).round(4).to_string()}")


if __name__ == "__main__":
    main()
