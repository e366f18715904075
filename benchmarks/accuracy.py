"""The papers' figures beside ebb's on the public data sets, as Markdown: `python -m benchmarks.accuracy FOLDER`."""

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click
import duckdb

SEEDS = Path(__file__).resolve().parents[1] / "seeds"
COMMUNITIES = {
    "apache": {"events": "communities/apache.parquet", "networks": "communities/apache_networks.csv"},
    "zulip": {"events": "communities/zulip.parquet"},
    "gitter": {"events": "communities/gitter.parquet"},
    "slack_channels": {"events": "communities/slack_channels.parquet"},
}
ACCOUNTS = {role: f"accounts/oulad_{role}.parquet" for role in ("events", "networks", "cancellations")}
CALLS = {"mathoverflow": {"calls": "calls/mathoverflow.parquet"}}
THIN_GRAPH = ["graph_months=3", "min_edge_events=1", "require_reciprocal=false", "customers=everyone"]

# Each query gives (measure, subject, value), named as in the seeds.
NETWORK_FIGURES = """
    with overall as (from report_discrimination where cohort = 'full_window' and score_month is null),
    months as (from report_stability where cohort = 'full_window')
    select 'network_months', 'judged', max(n)::double from overall
    union all select 'network_months', 'churned', max(churners) from overall
    union all select 'auc', scorer, auc from overall
    union all select 'mean_auc', scorer, mean_auc from months where scorer in ('health_ratio', 'growth_ratio')
    union all select 'auc_deviation', scorer, auc_deviation from months where scorer in ('health_ratio', 'growth_ratio')
    union all select 'ks', scorer, ks from overall where scorer = 'health_ratio'
    union all select 'average_precision', scorer, average_precision from overall where scorer = 'health_ratio'
    union all select 'captured_by_top_tenth', scorer, captured_share from report_lift
        where cohort = 'full_window' and score_month is null and percentile = 10
            and scorer in ('health_ratio', 'mean_mau', 'churn_probability')
    union all select 'churn_rate', tier, churn_rate from report_tiers where tiering = 'health_tier'
    union all select 'ratio_gap', 'lag ' || months_before, gap
        from report_leading_indicator where months_before in (0, 8)
    union all select 'correlation', if(months_before = 0, measure, 'lag ' || months_before), correlation
        from report_correlations where months_before in (0, 1, 3)
    union all select 'irreducible_share', 'chains', avg(is_irreducible::int)
        from network_chain_diagnostics where weight > 0
    union all select 'median_spectral_gap', 'chains', median(spectral_gap)
        from network_chain_diagnostics where weight > 0
    union all select 'brier_score', scorer, brier_score from report_brier
    union all select 'calibration_error', scorer, calibration_error from report_brier
"""
ACCOUNT_FIGURES = """
    select 'auc', scorer, auc from report_discrimination
    where cohort = 'all' and score_month is null and scorer in ('churn_probability', 'mau_trend')
"""
SUBSCRIBER_FIGURES = """
    with overall as (from report_discrimination where cohort = 'shared_rows' and score_month is null)
    select 'subscriber_months', 'judged', max(n)::double from overall
    union all select 'subscriber_months', 'churned', max(churners) from overall
    union all select 'auc', scorer, auc from overall
    union all select 'lift_at_5', scorer, lift from report_lift
        where cohort = 'shared_rows' and score_month is null and percentile = 5
    union all select 'f_measure_among_seed_neighbours', model, f_measure
        from report_diffusion_predictions where cohort = 'seed_neighbours' and score_month is null
    union all select 'brier_score', scorer, brier_score from report_brier
    union all select 'calibration_error', scorer, calibration_error from report_brier
"""
NETWORK_PAPER = "select measure, subject, value from read_csv($seeds || '/paper_network_results.csv')"
SUBSCRIBER_PAPER = """
    select 'f_measure_among_seed_neighbours', model, published_f_measure
    from read_csv($seeds || '/paper_diffusion_results.csv')
"""

Figures = dict[tuple[str, str], float | None]


def run_ebb(folder: Path, inputs: dict[str, str], settings: Sequence[str], query: str) -> tuple[Figures, str]:
    """One data set's figures and its verdict."""
    with tempfile.TemporaryDirectory() as out:
        options = [f"--{name}={folder / path}" for name, path in inputs.items()]
        options += [f"--set={setting}" for setting in settings]
        subprocess.run([sys.executable, "-m", "ebb", "run", "--out", out, *options], check=True, stdout=sys.stderr)
        with duckdb.connect(Path(out) / "ebb.duckdb", read_only=True) as connection:
            ((verdict,),) = connection.sql("select verdict from report_verdict where finding != 'absent'").fetchall()
            return as_figures(connection.sql(query).fetchall()), verdict


def as_figures(rows: Iterable[tuple[Any, ...]]) -> Figures:
    return {(measure, subject): value for measure, subject, value in rows}


def cell(measure: str, value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}" if measure.endswith("_months") else f"{value:.3f}"


def section(title: str, paper: str, runs: dict[str, tuple[Figures, str]]) -> Iterator[str]:
    """A table with a column for the paper and for each data set, and then the verdicts."""
    published = as_figures(duckdb.execute(paper, {"seeds": str(SEEDS)}).fetchall())
    columns = {"Paper": published} | {name: figures for name, (figures, _) in runs.items()}
    yield f"## {title}\n"
    yield f"| Measure | Of | {' | '.join(columns)} |"
    yield "|---|---|" + "--:|" * len(columns)
    for measure, subject in sorted({key for figures in columns.values() for key in figures}):
        cells = (cell(measure, figures.get((measure, subject))) for figures in columns.values())
        yield f"| {measure} | {subject} | {' | '.join(cells)} |"
    yield ""
    yield from (f"- **{name}**: {verdict}" for name, (_, verdict) in runs.items())
    yield ""


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
def main(folder: Path) -> None:
    """FOLDER holds the public data sets, in communities/, accounts/ and calls/."""
    runs = {name: run_ebb(folder, inputs, [], NETWORK_FIGURES) for name, inputs in COMMUNITIES.items()}
    print("\n".join(section("Networks", NETWORK_PAPER, runs)))
    runs = {"oulad": run_ebb(folder, ACCOUNTS, [], ACCOUNT_FIGURES)}
    print("\n".join(section("Accounts", f"{NETWORK_PAPER} limit 0", runs)))
    runs = {name: run_ebb(folder, inputs, THIN_GRAPH, SUBSCRIBER_FIGURES) for name, inputs in CALLS.items()}
    print("\n".join(section("Subscribers", SUBSCRIBER_PAPER, runs)))


if __name__ == "__main__":
    main()
