"""How the scores fared against what happened: the verdict, and the reports behind it."""

from functools import partial

from ebb.dashboard.charts import Figure, axis, curves, figure, guide
from ebb.results import Results, Row, grouped
from ebb.results.verdicts import scorers_of
from ebb.results.words import sentence_case

NEEDED = (
    "report_verdict",
    "report_scorers",
    "report_discrimination",
    "report_intervals",
    "report_curves",
    "report_lift",
    "report_calibration",
)
PAPERS_METHODS = ("health_ratio", "ssa_clique")
# Scorers are compared on the rows that all of them score, as in the verdict.
SHARED = "cohort = 'shared_rows'"


def evidence_view(results: Results, population: str) -> Row | None:
    """None where the reports were not built, and until there are enough outcomes for a verdict."""
    if not (results.has(*NEEDED) and (scorers := scorers_of(results, population))):
        return None
    read = partial(results.rows, population=population)
    verdict = results.first("from report_verdict where population = $population", population=population)
    if not verdict.get("challenger"):
        return None
    labels = {row["scorer"]: sentence_case(row["label"]) for row in scorers.values()}
    charted = {
        scorer: labels[scorer]
        for scorer in ("churn_probability", *PAPERS_METHODS, verdict["best_baseline"], verdict["challenger"])
        if scorer in labels
    }
    lifts = read(
        f"""select scorer, percentile / 100 as share, lift, captured_share from report_lift
        where population = $population and {SHARED} and score_month is null order by percentile"""
    )
    points = named(read(f"from report_curves where population = $population and {SHARED} order by flagged"), charted)
    bands = read("from report_calibration where population = $population order by scorer, band_from")
    view: Row = {
        "scorers": scorers,
        "regulars": scorers_of(results, population, "regulars"),
        "profit": None,
        "top_tenth": {row["scorer"]: row["captured_share"] for row in lifts if row["share"] == 0.1},
        "lift": lift_chart(named(lifts, charted)),
        "roc": roc_chart(points),
        "precision": precision_chart(points, verdict["churners"] / verdict["n"]),
        "calibration": calibration_chart([band for band in bands if band["scorer"] == "churn_probability"]),
        "tiers": {},
        "hops": [],
        "steps": None,
    }
    if population == "network" and results.has("report_tiers"):
        view["tiers"] = grouped(results.rows("from report_tiers order by tiering desc, tier_order"), "tiering")
    if population == "subscriber" and results.has("report_churn_by_hops", "report_diffusion_steps"):
        view["hops"] = results.rows("from report_churn_by_hops where score_month is null order by hops")
        view["steps"] = steps_chart(results, labels)
    if population == "subscriber" and results.has("report_profit", "report_profit_curve"):
        view["profit"] = profit_view(results, charted)
    return view


def named(rows: list[Row], labels: dict[str, str]) -> dict[str, list[Row]]:
    """The rows of the labelled scorers, under their labels."""
    by_scorer = grouped(rows, "scorer")
    return {label: by_scorer[scorer] for scorer, label in labels.items()}


def share_axis(title: str, **more: object) -> dict[str, object]:
    return axis(title, ",~%", hoverformat=".1%", **more)


def lift_chart(series: dict[str, list[Row]]) -> Figure:
    return figure(
        [*curves(series, "share", "lift"), guide("Picking at random", [0, 1], [1, 1])],
        share_axis("Share flagged, the riskiest first"),
        axis("Times better than random", ticksuffix="\N{MULTIPLICATION SIGN}", hoverformat=".1f"),
    )


def roc_chart(series: dict[str, list[Row]]) -> Figure:
    return figure(
        [
            *curves(series, "false_positive_rate", "recall", from_origin=True),
            guide("Picking at random", [0, 1], [0, 1]),
        ],
        share_axis("Stayers flagged by mistake"),
        share_axis("Churners caught"),
    )


def precision_chart(series: dict[str, list[Row]], churn_rate: float) -> Figure:
    # Precision does not run straight between two cut-offs, so the lines go in steps.
    steps = [curve | {"line": {"shape": "vh"}} for curve in curves(series, "recall", "flagged_churn_rate")]
    at_random = guide("Picking at random", [0, 1], [round(churn_rate, 4)] * 2)
    return figure(
        [*steps, at_random],
        share_axis("Churners caught"),
        share_axis("Flagged who did churn"),
    )


def calibration_chart(bands: list[Row]) -> Figure | None:
    if not bands:
        return None
    (trace,) = curves({"What happened": bands}, "mean_probability", "churn_rate")
    # A small band's rate is mostly luck, so its mark is small too.
    trace |= {
        "mode": "markers",
        "marker": {"size": [min(18, 2 + 3 * len(str(band["n"]))) for band in bands], "opacity": 0.85},
        "text": [f"{band['churners']:,} of {band['n']:,}" for band in bands],
        "cliponaxis": False,
    }
    end = max(trace["x"])
    return figure(
        [trace, guide("A perfect forecast", [0, end], [0, end])],
        share_axis("Chance of churn that was forecast"),
        share_axis("Share that did churn"),
    )


def steps_chart(results: Results, labels: dict[str, str]) -> Figure | None:
    rows = results.rows(
        "from report_diffusion_steps where cohort = 'all' and score_month is null order by model, steps"
    )
    series = {labels.get(model, model): steps for model, steps in grouped(rows, "model").items()}
    if not series:
        return None
    return figure(
        curves(series, "steps", "f_measure"), axis("Steps of spreading"), axis("F-measure", hoverformat=".3f")
    )


def profit_view(results: Results, charted: dict[str, str]) -> Row | None:
    """The best cut-off of each charted scorer, and the part of the curves in which any of them pays."""
    best = named(results.rows(f"from report_profit where {SHARED} and score_month is null"), charted)
    summary: list[Row] = [row | {"label": label} for label, rows in best.items() for row in rows]
    if not summary:
        return None
    reach = min(1, max(0.02, 4 * max(row["contacted_share"] for row in summary)))
    rows = results.rows(f"select *, 1000 * profit as gain from report_profit_curve where {SHARED} order by contacted")
    series = {}
    for label, curve in named(rows, charted).items():
        within = sum(row["contacted_share"] < reach for row in curve)
        series[label] = curve[: within + 1]
    gains: list[float] = [
        0,
        *(row["gain"] for row in rows if row["scorer"] in charted and row["contacted_share"] <= reach),
    ]
    padding = 0.1 * (max(gains) - min(gains)) or 1
    chart = figure(
        curves(series, "contacted_share", "gain", from_origin=True),
        share_axis("Share of subscribers contacted", range=[0, round(reach, 4)]),
        axis("Profit per 1,000 subscribers", ",.0f", range=[round(min(gains) - padding), round(max(gains) + padding)]),
    )
    return {"chart": chart, "summary": summary}
