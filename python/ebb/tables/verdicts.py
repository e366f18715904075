"""The verdict on each population, in plain words."""

from typing import Any

import pandas as pd
import pyarrow as pa

from ebb.evaluation.intervals import FEWEST_UNITS
from ebb.tables.evaluation import read_overall
from ebb.tables.relations import Relation, read

PAPERS_METHODS = {"network": "health_ratio", "subscriber": "ssa_clique"}
INPUTS = {"network": "events", "subscriber": "calls"}
COMPARISONS = {"beats": "clearly beats", "loses": "clearly loses to", "unclear": "is not clearly different from"}
VERDICTS = pa.schema(
    [
        *((name, pa.string()) for name in ("population", "verdict", "finding")),
        *((name, pa.int64()) for name in ("n", "churners")),
        *((name, pa.string()) for name in ("best_scorer", "best_baseline", "challenger")),
        *((name, pa.float64()) for name in ("margin", "margin_low", "margin_high")),
        ("paper_finding", pa.string()),
    ]
)


def verdict_table(scorers: Relation, discrimination: Relation, intervals: Relation) -> pa.Table:
    """One row for each half, scored or not, and one for members where they are on."""
    listed = read(scorers, order_by="population, list_order").to_pandas()
    margins = read(
        intervals.filter("metric = 'auc_margin'"), "population", "cohort", "scorer", "estimate", "low", "high"
    )
    usable = listed[listed.kind != "retrospective"]
    shared, regulars = (
        usable.merge(read_overall(discrimination, cohort)).merge(margins.to_pandas(), how="left").set_index("scorer")
        for cohort in ("shared_rows", "regulars")
    )
    verdicts = {
        name: withheld("absent", f"No {given} were given, so no {name} was scored.") for name, given in INPUTS.items()
    }
    for name in listed.population.unique():
        verdicts[name] = judge(name, shared[shared.population == name], regulars[regulars.population == name])
    return pa.Table.from_pylist([{"population": name} | row for name, row in verdicts.items()], VERDICTS)


def withheld(finding: str, reason: str, n: int = 0, churners: int = 0) -> dict[str, Any]:
    return {"finding": finding, "verdict": f"No verdict. {reason}", "n": n, "churners": churners}


def judge(population: str, scorers: pd.DataFrame, regulars: pd.DataFrame) -> dict[str, Any]:
    """The verdict's columns, from each scorer's AUC and margin on the shared rows."""
    if scorers.empty:
        return withheld("no_outcomes", f"No scored {population} has a known outcome yet.")
    n, churners = scorers.n.iloc[0], scorers.churners.iloc[0]
    counted = f"{churners:,} of {n:,} {population}-months ended in churn"
    if (share := scorers.sampled_share.iloc[0]) < 1:
        counted += f", in a random {share:.1%} of the {population}s"
    if churners in (0, n):
        return withheld("one_class", f"{counted}, so there is nothing to tell apart.", n, churners)
    if scorers.low.isna().all():
        needed = f"{FEWEST_UNITS} different {population}s that churned and {FEWEST_UNITS} that did not"
        return withheld("too_few", f"{counted}, and a comparison needs {needed}.", n, churners)

    challenger, baseline = finalists(scorers)
    method = PAPERS_METHODS.get(population)
    paper = scorers.loc[method] if method in scorers.index else None
    verdict = f"For {population}s, {in_words(challenger, baseline, paper)} {counted}."
    if regulars.low.notna().any():
        verdict += f" Among regulars, {in_words(*finalists(regulars))}"
    return {
        "verdict": verdict,
        "finding": finding(challenger),
        "n": n,
        "churners": churners,
        "best_scorer": challenger.name if challenger.auc > baseline.auc else baseline.name,
        "best_baseline": baseline.name,
        "challenger": challenger.name,
        "margin": challenger.estimate,
        "margin_low": challenger.low,
        "margin_high": challenger.high,
        "paper_finding": None if paper is None else finding(paper),
    }


def finalists(scorers: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """The best of the models, and the best baseline."""
    is_baseline = scorers.kind == "baseline"
    return scorers.loc[scorers.auc[~is_baseline].idxmax()], scorers.loc[scorers.auc[is_baseline].idxmax()]


def finding(scorer: pd.Series) -> str:
    """How a scorer stands against the best baseline."""
    return "beats" if scorer.low > 0 else "loses" if scorer.high < 0 else "unclear"


def in_words(challenger: pd.Series, baseline: pd.Series, paper: pd.Series | None = None) -> str:
    def named(scorer: pd.Series) -> str:
        return f"{scorer.label} (AUC {scorer.auc:.3f})"

    def role(scorer: pd.Series) -> str:
        return (
            f"the paper's method, {named(scorer)},"
            if paper is not None and scorer.name == paper.name
            else named(scorer)
        )

    margin = f"the 95% interval of the difference is {challenger.low:+.3f} to {challenger.high:+.3f}"
    if challenger.auc > baseline.auc:
        comparison = "clearly beats" if finding(challenger) == "beats" else "does not clearly beat"
        words = f"{role(challenger)} ranks best and {comparison} the best simple baseline, {named(baseline)}; {margin}."
    else:
        words = (
            f"a simple baseline ranks best: {named(baseline)}. "
            f"The best of the models, {named(challenger)}, {COMPARISONS[finding(challenger)]} it; {margin}."
        )
    if paper is not None and challenger.name != paper.name:
        words += f" The paper's method, {named(paper)}, {COMPARISONS[finding(paper)]} that baseline."
    return words
