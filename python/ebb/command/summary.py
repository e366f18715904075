"""What a run ends with: who is most at risk, and how far to trust that."""

from pathlib import Path

import click

from ebb.command.results import database_in, open_results
from ebb.command.terminal import say, show
from ebb.results import Results
from ebb.results.members import HINT, Members
from ebb.results.networks import MAU, Networks
from ebb.results.population import Population
from ebb.results.subscribers import Subscribers
from ebb.results.words import only, percent

SHOWN = 5


def print_summary(out: Path) -> None:
    """The run has published by now, so results that cannot be read are no reason to fail it."""
    try:
        with open_results(database_in(out)) as results:
            networks, members, subscribers = Networks(results), Members(results), Subscribers(results)
            is_single = not networks.obstacle and networks.totals["count"] == 1
            if not is_single and can_print(networks):
                print_networks(networks)
            if can_print(members):
                print_members(members)
            if is_single:
                print_only_network(networks, members)
            if can_print(subscribers):
                print_subscribers(subscribers)
            print_older_tables(results)
    except click.ClickException as error:
        say(f"The run is done, but its summary could not be read: {error.message}", "yellow")


def can_print(population: Population) -> bool:
    if population.obstacle and population.results.has(population.table):
        say(population.obstacle, "yellow")
    return not population.obstacle


def print_networks(networks: Networks) -> None:
    rows = networks.listed(SHOWN, "watch_rank is not null")
    figures = ("network_id", "trend", "value_at_risk", "churn_probability", "mau", "reason")
    names = ["name"] if any(row["name"] != row["network_id"] for row in rows) else []
    title = f"Watch list, {networks.month:%B %Y}: {' '.join(networks.headline)}"
    show(title, rows, only(networks.columns, *names, *figures), always=True)
    for line in (networks.meaning, networks.order, networks.census):
        say(line)
    fallen, columns = networks.newly_under_floor()
    cut = f", the steepest {SHOWN} shown" if len(fallen) > SHOWN else ""
    show(f"Newly under the floor: {len(fallen):,}{cut}", fallen[:SHOWN], columns[1:])
    print_verdict(networks)


def print_only_network(networks: Networks, members: Members) -> None:
    """Beside its members' list, a community's own chance of churn would only distract."""
    (network,) = networks.listed()
    say()
    say(f"{network['name']}, {networks.last_month:%B %Y}: {network['trend'] or network['standing']}", "bold")
    say(f"{network['reason']} {MAU if members.is_in_use else networks.meaning}")
    if not members.is_in_use and network["churn_probability"] is not None:
        say(f"Chance of churn: {percent(network['churn_probability'])}. {networks.basis}".strip())
    show("Fading features", networks.fading_features(), networks.feature_columns)
    if not members.is_in_use:
        say(HINT, "yellow")


def print_members(members: Members) -> None:
    columns = only(members.columns, "name", "network", "churn_probability", "expected_events_lost", "reason")
    show(f"Members, {members.month:%B %Y}: {' '.join(members.headline)}", members.listed(SHOWN), columns)
    say(f"{members.order} {members.meaning}")
    print_verdict(members)


def print_subscribers(subscribers: Subscribers) -> None:
    columns = only(
        subscribers.columns,
        "subscriber_id",
        "churn_probability",
        "savable_probability",
        "value",
        "expected_profit",
        "reason",
    )
    rows = subscribers.listed(SHOWN if subscribers.totals["to_contact"] else 0)
    show(f"Contact list: {' '.join(subscribers.headline)}", rows, columns, always=True)
    for line in (subscribers.order, subscribers.meaning, subscribers.costs):
        if line:
            say(line)
    if campaign := subscribers.last_campaign:
        say(f"The campaign of {campaign['score_month']:%B %Y}: {campaign['verdict']}")
    print_verdict(subscribers)


def print_verdict(population: Population) -> None:
    verdict = population.verdict
    say()
    say(f"How far to trust this: {verdict['headline']} {verdict['figures']} {population.basis}".strip())


def print_older_tables(results: Results) -> None:
    if not results.has("run_outputs"):
        return
    older = results.rows(
        """select relation from run_outputs group by relation
        having max(started_at) < (select max(started_at) from run_outputs) order by relation"""
    )
    if names := [row["relation"] for row in older if results.has(row["relation"])]:
        say()
        say(f"These tables come from an earlier run: {', '.join(names)}.", "yellow")
