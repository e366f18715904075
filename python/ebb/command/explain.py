"""One network's or one subscriber's latest score, and what lies behind it."""

from pathlib import Path

import click

from ebb.command.errors import NotFound
from ebb.command.results import database_in, open_results, require, results_option
from ebb.command.terminal import percent, say, show
from ebb.results import Results, Row

RECENT_MONTHS = 6


def latest_row(results: Results, population: str, unit_id: str) -> Row:
    table, key = f"{population}_risk", f"{population}_id"
    require(results, table)
    found = results.rows(
        f"""select *, (select max(score_month) from {table}) as newest_month
        from {table} where {key} = $id order by score_month desc limit 1""",
        id=unit_id,
    )
    if not found:
        alike = results.rows(
            f"""select {key} from (select distinct {key} from {table})
            order by jaro_winkler_similarity({key}, $id) desc, {key} limit 3""",
            id=unit_id,
        )
        ids = ", ".join(repr(row[key]) for row in alike) or "none"
        raise NotFound(f"No {population} with the id {unit_id!r} was scored. The most similar ids: {ids}.")
    return found[0]


def print_heading(title: str, risk: Row) -> None:
    say(f"{title}, {risk['score_month']:%B %Y}", "bold")
    if risk["score_month"] < risk["newest_month"]:
        say(f"This is the last month with a score for them. The results run to {risk['newest_month']:%B %Y}.")


def explain_network(results: Results, network_id: str) -> None:
    risk = latest_row(results, "network", network_id)
    print_heading(f"Network {network_id}" + (f" ({risk['name']})" if risk["name"] else ""), risk)
    if risk["churn_probability"] is not None:
        basis = {"prior": "small public communities", "blend": "public communities and your history"}
        say(
            "{risk_tier}: a {churn_probability:.0%} chance of churn by {outcome_month:%B %Y}, ".format(**risk)
            + f"judging by {basis.get(risk['basis'], 'your own history')}."
        )
        say(
            "MAU is {mau:,}, and is forecast at {forecast_mau:,.0f} "
            "(80% interval: {forecast_mau_low:,.0f} to {forecast_mau_high:,.0f}).".format(**risk)
        )
    say(risk["reason"])
    history = results.rows(
        f"""select score_month as "start of", network_risk.mau as "MAU the month before",
            {percent("churn_probability")} as risk, health_ratio as "health ratio", network_risk.status
        from network_risk inner join network_health using (network_id, score_month)
        where network_id = $id order by score_month desc limit {RECENT_MONTHS}""",
        id=network_id,
    )
    show("Recent months", history[::-1])
    key = {"id": network_id, "month": risk["score_month"]}
    features = f"""select feature, mau as MAU, {percent("weight")} as weight, current_score as "score now",
        projected_score as projected, health_ratio as "health ratio"
        from network_feature_health as features where network_id = $id and score_month = $month
        order by features.weight desc, feature"""
    show("Features", results.rows(features, **key))
    if "network_levers" in results.tables:
        levers = f"""select feature, from_state || ' to ' || to_state as move, {percent("probability")} as "a month",
            {percent("peer_probability")} as peers, projected_score_gain as "score gain"
            from network_levers where network_id = $id and score_month = $month order by lever_rank"""
        show("What if these moves matched its peers'? (Not a causal effect.)", results.rows(levers, **key))


def explain_subscriber(results: Results, subscriber_id: str) -> None:
    risk = latest_row(results, "subscriber", subscriber_id)
    print_heading(f"Subscriber {subscriber_id}", risk)
    if risk["churn_probability"] is None:
        say("Too few outcomes are known for a probability, so the rank follows churn energy.")
    else:
        pays = "never pays" if risk["break_even_probability"] is None else "pays above {break_even_probability:.1%}"
        say(("A {churn_probability:.1%} chance of leaving this month. A contact " + pays + ".").format(**risk))
    say(f"Rank {risk['contact_rank']:,}: {'contact them' if risk['should_contact'] else 'no need to contact them'}.")
    say(risk["reason"])
    key = {"id": subscriber_id, "month": risk["score_month"]}
    if "subscriber_influences" in results.tables:
        churners = f"""select churner_id as churner, coalesce('through ' || via_id, 'direct') as tie,
            {percent("weight")} as weight
            from subscriber_influences where subscriber_id = $id and score_month = $month order by influence_rank"""
        show("Recent churners who weigh most", results.rows(churners, **key))
    energies = """select model, initial_energy as initial, steps, energy, threshold,
        is_predicted_churner as "predicts churn"
        from subscriber_energy where subscriber_id = $id and score_month = $month order by model"""
    show("Churn energy", results.rows(energies, **key))


@click.command()
@click.argument("population", type=click.Choice(["network", "subscriber"]))
@click.argument("unit_id", metavar="ID")
@results_option
def explain(population: str, unit_id: str, out: Path) -> None:
    """Show one network's or subscriber's latest risk, and why."""
    with open_results(database_in(out)) as results:
        (explain_network if population == "network" else explain_subscriber)(results, unit_id)
