"""`ebb explain`: the latest score of one network, member or subscriber, and what lies behind it."""

from pathlib import Path

import click

from ebb.command.errors import Failed, NotFound
from ebb.command.results import database_in, open_results, results_option
from ebb.command.terminal import say, show
from ebb.results import Row, grouped
from ebb.results.members import Members
from ebb.results.networks import TREND, Networks
from ebb.results.population import Population
from ebb.results.subscribers import Subscribers
from ebb.results.words import Column, amount, decimal, month_name, percent, shift, whole

RECENT_MONTHS = 6
MOST_NETWORKS = 5
HOW_TO_SCORE = {"network": "--events", "member": "--events and --members", "subscriber": "--calls"}
MONTH_BEFORE = Column("score_month", "Month", lambda month: month_name(shift(month, -1)), "title")
CHANCE_AFTER = Column("churn_probability", "Chance given at its end", percent)


@click.command()
@click.argument("population", type=click.Choice(list(HOW_TO_SCORE)))
@click.argument("wanted", metavar="ID")
@click.option("--network", metavar="ID", help="For a member of several networks: which one.")
@results_option
def explain(population: str, wanted: str, network: str | None, out: Path) -> None:
    """Show the latest risk of one network, member or subscriber, and why.

    A network or member can also be given by name.
    """
    if network is not None and population != "member":
        raise click.UsageError("--network goes with `ebb explain member`.")
    with open_results(database_in(out)) as results:
        match population:
            case "network":
                explain_network(readable(Networks(results)), wanted)
            case "member":
                explain_member(readable(Members(results)), wanted, network)
            case _:
                explain_subscriber(readable(Subscribers(results)), wanted)


def readable[P: Population](population: P) -> P:
    if not population.is_in_use:
        raise NotFound(f"These results have no {population.name}s. Run ebb with {HOW_TO_SCORE[population.name]}.")
    if population.obstacle:
        raise (Failed if population.is_outdated else NotFound)(population.obstacle)
    return population


def find(population: Population, wanted: str, name: str = "null") -> str:
    """The id that was given, or that of the only one whose `name` column has that name, in any letter case."""
    known = f"(select distinct {population.key} as id, cast({name} as varchar) as name from {population.table})"
    read = population.results.rows
    if read(f"from {population.table} where {population.key} = $wanted limit 1", wanted=wanted):
        return wanted
    named = read(f"select distinct id from {known} where lower(name) = lower(trim($wanted)) order by id", wanted=wanted)
    if len(named) == 1:
        return named[0]["id"]
    if named:
        ids = ", ".join(repr(row["id"]) for row in named[:20]) + (" and more" if len(named) > 20 else "")
        raise NotFound(f"{len(named):,} {population.noun}s are named {wanted!r}. Give one of their ids: {ids}.")
    alike = read(
        f"""from {known} order by greatest(
            jaro_winkler_similarity(lower(id), lower($wanted)), jaro_winkler_similarity(lower(name), lower($wanted))
        ) desc, id, name limit 3""",
        wanted=wanted,
    )
    ids = ", ".join(repr(row["id"]) + (f" ({row['name']!r})" if row["name"] else "") for row in alike)
    raise NotFound(f"No {population.noun} {wanted!r} was scored. The most similar ids: {ids}.")


def scores_of(population: Population, unit_id: str) -> list[Row]:
    query = f"from {population.table} where {population.key} = $id order by score_month"
    return population.results.rows(query, id=unit_id)


def print_heading(population: Population, title: str, name: str | None, risk: Row) -> None:
    say(f"{title}{f' ({name})' if name else ''}, as of 1 {risk['score_month']:%B %Y}", "bold")
    if risk["score_month"] < population.month:
        say(f"That was their last score. The results run to {population.month:%B %Y}.", "yellow")


def explain_network(networks: Networks, wanted: str) -> None:
    network_id = find(networks, wanted, "name")
    details = networks.details([{"network_id": network_id}], RECENT_MONTHS).get(network_id)
    risk = scores_of(networks, network_id)[-1]
    print_heading(networks, f"{networks.noun.capitalize()} {network_id}", risk["name"], risk)
    say(risk["reason"])
    if risk["churn_probability"] is not None:
        say(f"Chance of churn: {percent(risk['churn_probability'])} ({risk['risk_tier']}). {networks.meaning}")
        if networks.basis:
            say(networks.basis)
    if risk["value_at_risk"] is not None:
        say(f"Value at risk: {amount(risk['value_at_risk'])}, of a value of {amount(risk['value'])}.")
    if risk["forecast_mau"] is not None:
        low, middle, high = (whole(risk[f"forecast_mau{end}"]) for end in ("_low", "", "_high"))
        say(f"Active users forecast for {risk['outcome_month']:%B %Y}: {middle} (80% range: {low} to {high}).")
    if risk["watch_rank"]:
        say(f"Number {risk['watch_rank']:,} on the watch list.")
    if not details:
        return
    ratio = Column("health_ratio", "Health Ratio", decimal)
    status = Column("status", "Status", kind="group")
    columns = [MONTH_BEFORE, Column("mau", "Active users", whole), TREND, CHANCE_AFTER, ratio, status]
    show("Recent months", details["history"], columns)
    if any(month["health_ratio"] is not None for month in details["history"]):
        say(networks.ratio_meaning)
    if [feature["feature"] for feature in details["features"]] != ["all"]:
        show("Features", details["features"], [*networks.feature_columns, ratio])
    if details["levers"]:
        say()
        say("What could help (what-ifs, not proven effects)", "bold")
        for lever in details["levers"]:
            say(" ".join(lever))


def explain_member(members: Members, wanted: str, network: str | None) -> None:
    user_id = find(members, wanted, "user_name")
    scores = grouped(scores_of(members, user_id), "network_id")
    ids = sorted(
        scores, key=lambda id_: (members.month - scores[id_][-1]["score_month"], scores[id_][-1]["contact_rank"])
    )
    if network is not None:
        if network not in scores:
            raise NotFound(f"Member {user_id!r} was not scored in {network!r}, but in {', '.join(map(repr, ids))}.")
        ids = [network]
    for network_id in ids[:MOST_NETWORKS]:
        risk = scores[network_id][-1]
        print_heading(members, f"In {network_id}, member {user_id}", risk["user_name"], risk)
        say(risk["reason"])
        say(f"Chance of no activity here {members.silence(risk)}: {percent(risk['churn_probability'])}.")
        stake = amount(risk["expected_events_lost"])
        say(f"Number {risk['contact_rank']:,} on the list, with {stake} events a month at stake.")
        columns = [MONTH_BEFORE, Column("events", "Events", whole), Column("active_days", "Days active", whole)]
        show("Their latest active months", scores[network_id][-RECENT_MONTHS:], [*columns, CHANCE_AFTER])
        say()
    if others := ids[MOST_NETWORKS:]:
        say(f"For their other networks, add --network and one of: {', '.join(others)}")


def explain_subscriber(subscribers: Subscribers, subscriber_id: str) -> None:
    if region := subscribers.settings.get("phone_region"):
        from ebb.tables.phone_numbers import dialled

        subscriber_id = dialled(subscriber_id, region) or subscriber_id
    departures = subscribers.departures(subscriber_id)
    # Someone who left before the first score month has a past, and no score.
    scores = scores_of(subscribers, subscriber_id if departures else find(subscribers, subscriber_id))
    if scores:
        print_heading(subscribers, f"Subscriber {subscriber_id}", None, scores[-1])
    else:
        say(f"Subscriber {subscriber_id}, who was never scored", "bold")
    for sentence in departures:
        say(sentence)
    if scores:
        print_decision(subscribers, scores[-1])
    chances = {shift(row["score_month"], -1): row["churn_probability"] for row in scores}
    usage = subscribers.usage(subscriber_id, RECENT_MONTHS)
    columns = [
        Column("month", "Month", month_name, "title"),
        Column("events", "Calls made and any messages sent", whole),
    ]
    show("Usage", [row | {"churn_probability": chances.get(row["month"])} for row in usage], [*columns, CHANCE_AFTER])
    if scores and subscribers.results.has("subscriber_influences"):
        churners = subscribers.results.rows(
            """select *, coalesce('through ' || via_id, 'direct') as tie from subscriber_influences
            where subscriber_id = $id and score_month = $month order by influence_rank""",
            id=subscriber_id,
            month=scores[-1]["score_month"],
        )
        columns = [Column("churner_id", "Who", kind="title"), Column("tie", "Tie", kind="group")]
        show(
            f"People near them who recently {subscribers.left}",
            churners,
            [*columns, Column("weight", "Weight", percent)],
        )


def print_decision(subscribers: Subscribers, risk: Row) -> None:
    say(risk["reason"])
    is_latest = risk["score_month"] == subscribers.month
    if risk["churn_probability"] is None:
        say(subscribers.without_chances if is_latest else "No chance of leaving could be given yet.")
    else:
        meaning = subscribers.meaning_in(risk["score_month"])
        say(f"Chance of leaving: {percent(risk['churn_probability'], 1)}. {meaning}")
    value = f"Value: {amount(risk['value'])}{'' if risk['has_own_value'] else ' (the default)'}."
    if risk["expected_profit"] is not None:
        pays = f"pays above a chance of {percent(risk['break_even_probability'], 1)}"
        if not subscribers.has_churn_list:
            later = percent(risk["savable_probability"], 1)
            say(f"Chance of calling in that month and falling silent after it, which a contact can change: {later}.")
        value += f" Expected profit from a contact: {amount(risk['expected_profit'])}."
        value += f" It {'never pays' if risk['break_even_probability'] is None else pays}."
    say(value)
    if is_latest:
        decision = "held back as a control, so do not contact them" if risk["is_holdout"] else "not on the contact list"
        say(f"Rank {risk['contact_rank']:,}: {'contact them' if risk['should_contact'] else decision}.")
