"""How far to trust a list, in plain words. The lists go by the probability, so that is what is judged."""

from ebb.results.reader import Results, Row
from ebb.results.words import percent

HEADLINES = {
    "beats": "Clearly better than a rule of thumb.",
    "unclear": "No clear difference from a rule of thumb.",
    "loses": "A rule of thumb did better.",
}
NEEDED = ("report_verdict", "report_scorers", "report_discrimination", "report_intervals")


def scorers_of(results: Results, population: str, cohort: str = "shared_rows") -> dict[str, Row]:
    """Each scorer's AUC over all months, the best first, with its interval and that of its lead over the baselines."""
    rows = results.rows(
        """with intervals as (from report_intervals where cohort = $cohort)
        select scorer, label, kind, auc, own.low, own.high, lead.low as lead_low, lead.high as lead_high
        from report_scorers
        join (from report_discrimination where cohort = $cohort and score_month is null) using (population, scorer)
        left join (from intervals where metric = 'auc') as own using (population, scorer)
        left join (from intervals where metric = 'auc_margin') as lead using (population, scorer)
        where population = $population and auc is not null order by auc desc, list_order""",
        population=population,
        cohort=cohort,
    )
    return {row["scorer"]: row for row in rows}


def monthly_aucs(results: Results, population: str) -> dict[str, float]:
    """Each scorer's AUC over the pairs of a churner and a stayer who were scored in the same month."""
    rows = results.rows(
        """select scorer, sum(auc * pairs order by score_month) / sum(pairs) as auc
        from (select *, churners * (n - churners) as pairs from report_discrimination)
        where population = $population and cohort = 'shared_rows' and score_month is not null and auc is not null
        group by scorer""",
        population=population,
    )
    return {row["scorer"]: row["auc"] for row in rows}


def plain_verdict(results: Results, population: str, noun: str) -> Row:
    """A `finding`, its `headline`, the `figures` behind it, and the reports' own `technical` sentence."""

    def words(finding: str, headline: str, figures: str, technical: str = "") -> Row:
        return {"finding": finding, "headline": headline, "figures": figures, "technical": technical}

    query = "from report_verdict where population = $population and finding != 'absent'"
    verdict = results.has(*NEEDED) and results.first(query, population=population)
    if not verdict:
        return words("unknown", "Not checked.", "The run did not build the reports.")
    if not verdict["challenger"]:
        return words("unknown", "Too early to tell.", verdict["verdict"].removeprefix("No verdict. "))
    scorers = scorers_of(results, population)
    own, rule = scorers.get("churn_probability"), scorers[verdict["best_baseline"]]
    if not own or own["lead_low"] is None:
        too_new = "ebb's chance of churn is too new to judge: no month that has one has enough known outcomes yet."
        return words("unknown", "Too early to tell.", too_new, verdict["verdict"])
    finding = "beats" if own["lead_low"] > 0 else "loses" if own["lead_high"] < 0 else "unclear"
    figures = (
        f"Shown one {noun} that churned and one that stayed, ebb picked the churner {percent(own['auc'])} of the time. "
        f"Going by {rule['label']} alone got {percent(rule['auc'])}, and a coin would get 50%."
    )
    # A list is used a month at a time. Pooled months also reward getting each month's level right.
    monthly = monthly_aucs(results, population)
    own_monthly, rule_monthly = monthly.get(own["scorer"]), monthly.get(rule["scorer"])
    if own_monthly and rule_monthly and (own_monthly - rule_monthly) * (own["auc"] - rule["auc"]) < 0:
        finding = "unclear"
        figures += (
            f" Within one month at a time, which is how a list is used, ebb got {percent(own_monthly)} "
            f"and that rule {percent(rule_monthly)}."
        )
    regulars = scorers_of(results, population, "regulars")
    if own := regulars.get("churn_probability"):
        rule = next(scorer for scorer in regulars.values() if scorer["kind"] == "baseline")
        figures += (
            f" Among those active in three of the last six months, ebb got {percent(own['auc'])}, "
            f"and going by {rule['label']} got {percent(rule['auc'])}."
        )
    return words(finding, HEADLINES[finding], figures, verdict["verdict"])
