"""Cliques and diffusion the slow way: a NetworkX graph for each score month, and energies in dicts.

It follows docs/methods.md and shares no code with the models.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from statistics import fmean

import networkx as nx
import pandas as pd

from reference.months import day_after, first_day, local_times, month_of

PAPER_CHOICES = {"spa": (2, 0.16), "spa_clique": (2, 0.02), "ssa": (10, 0.32), "ssa_clique": (3, 0.04)}
KEYS = {
    "call_edges": ["score_month", "subscriber_a", "subscriber_b"],
    "subscriber_energy": ["subscriber_id", "score_month", "model"],
    "subscriber_outcomes": ["subscriber_id", "score_month"],
}


@dataclass
class Settings:
    as_of: str | None = None
    time_zone: str = "UTC"
    seed_months: int = 2
    graph_months: int = 1
    inactive_months: int = 1
    min_edge_events: int = 5
    require_reciprocal: bool = True
    long_call_seconds: float | None = None
    spreading_factor: float = 0.7


def long_call_limit(calls):
    """The smallest duration that at least two thirds of the answered calls do not exceed."""
    answered = sorted(calls.duration_seconds[calls.duration_seconds > 0])
    return next((seconds for rank, seconds in enumerate(answered, 1) if 3 * rank >= 2 * len(answered)), 0)


def call_graph(calls, people, settings):
    """Edges carry `events`, and by end node the `long` calls it made and its `status`."""
    limit = long_call_limit(calls) if settings.long_call_seconds is None else settings.long_call_seconds
    made, long = Counter(), Counter()
    for call in calls.itertuples():
        if call.caller_id in people and call.callee_id in people:
            made[call.caller_id, call.callee_id] += 1
            long[call.caller_id, call.callee_id] += call.duration_seconds > limit
    graph = nx.Graph()
    for u, v in made:
        events, long_calls = made[u, v] + made[v, u], long[u, v] + long[v, u]
        if events >= settings.min_edge_events and (made[v, u] or not settings.require_reciprocal):
            status = {a: 2 * long[b, a] / long_calls if long_calls else 1 for a, b in [(u, v), (v, u)]}
            graph.add_edge(u, v, events=events, long={u: long[u, v], v: long[v, u]}, status=status)
    return graph


def clique_terms(graph, seeds):
    """Each node's number of maximal cliques of three or more, and the term added to its initial energy."""
    cliques = defaultdict(list)
    for clique in nx.find_cliques(graph):
        for node in clique if len(clique) >= 3 else []:
            cliques[node].append(clique)
    terms = {
        node: fmean(2 * len(seeds & set(group)) / len(group) - 1 for group in cliques[node] or [graph[node]])
        for node in graph
    }
    return {node: len(cliques[node]) for node in graph}, terms


def spa_step(graph, strength, energy, d):
    return {
        v: (1 - d) * energy[v] + d * sum(tie["events"] / strength[u] * energy[u] for u, tie in ties.items())
        for v, ties in graph.adjacency()
    }


def ssa_step(graph, strength, energy, d):
    def transfer(u, v, tie):
        return tie["events"] / (strength[u] + strength[v]) * tie["status"][u] * (energy[u] - energy[v])

    return {v: energy[v] + d * sum(transfer(u, v, tie) for u, tie in ties.items()) for v, ties in graph.adjacency()}


def edge_rows(graph):
    for u, v, tie in graph.edges(data=True):
        row = {"events": tie["events"]}
        for end, node in zip("ab", sorted([u, v]), strict=True):
            row |= {f"subscriber_{end}": node, f"long_calls_from_{end}": tie["long"][node]}
            row |= {f"status_{end}": tie["status"][node]}
        yield row


def energy_rows(graph, seeds, ranked, choices, settings):
    clique_counts, terms = clique_terms(graph, seeds)
    strength = dict(graph.degree(weight="events"))
    for model, (steps, threshold) in choices.items():
        energy = initial = {node: (node in seeds) + (terms[node] if "clique" in model else 0) for node in graph}
        for _ in range(steps):
            energy = (spa_step if "spa" in model else ssa_step)(graph, strength, energy, settings.spreading_factor)
        for node in graph:
            yield {
                "subscriber_id": node,
                "model": model,
                "is_seed": node in seeds,
                "is_ranked": node in ranked,
                "clique_count": clique_counts[node],
                "initial_energy": initial[node],
                "steps": steps,
                "energy": energy[node],
                "threshold": threshold,
            }


def listed_spells(leavings, calls, customers, observed):
    """(person, month left, month back) from each person's leaving months, in order, and the customers' calls."""
    calls = calls.assign(is_outside=~calls.callee_id.isin(customers))
    is_open = calls.groupby("month").is_outside.transform(lambda outside: 10 * outside.sum() >= len(outside))
    for person, months in leavings.items():
        theirs = calls.caller_id == person
        ours = sorted(set(calls.month[theirs & (calls.is_outside | ~is_open.astype(bool))]))
        resumed = ours[:1] + [now for then, now in pairwise(ours) if observed & set(range(then + 1, now))]
        start = None
        for left, again in pairwise([*months, None]):
            start = start or left
            signs = resumed if again is None else calls.month[theirs & (calls.month <= again)]
            back = min((month for month in signs if month > left + 1), default=inf)
            if back < inf or again is None:
                yield person, start, back
                start = None


class ListedChurn:
    """Churn as a list gives it."""

    def __init__(self, spells, calls, roster, newest, settings):
        self.spells, self.calls, self.roster = spells, calls, roster
        self.newest, self.settings = newest, settings

    def seeds_and_gone(self, month):
        away = {person: left for person, left, back in self.spells if left < month <= back}
        seeds = {person for person, left in away.items() if left >= month - self.settings.seed_months}
        return seeds, set(away) - seeds

    def outcomes(self, month, graph):
        people = set(self.calls.caller_id[self.calls.month < month]) | set(graph)
        people |= self.roster if month == self.newest else set()
        known = min(left for _, left, _ in self.spells) <= month < self.newest
        leavers = {person for person, left, _ in self.spells if left == month}
        present = people.difference(*self.seeds_and_gone(month))
        return {person: person in leavers if known else None for person in present}


class SilentChurn:
    """Churn as whole months with nothing outgoing."""

    def __init__(self, calls, observed, settings):
        self.calls, self.observed, self.settings = calls, observed, settings

    def seeds_and_gone(self, month):
        last_active = self.calls[self.calls.month < month].groupby("caller_id").month.max()
        completed = last_active + self.settings.inactive_months
        first_seed_month = month - self.settings.seed_months
        seeds = completed.index[completed.between(first_seed_month, month - 1)]
        return set(seeds), set(completed.index[completed < first_seed_month])

    def outcomes(self, month, graph):
        end = month + self.settings.inactive_months - 1
        stayed = set(self.calls.caller_id[self.calls.month.between(month, end)])
        ranked = set(self.calls.caller_id[self.calls.month == month - 1])
        known = set(range(month, end + 1)) <= self.observed
        return {person: person not in stayed if known else None for person in ranked}


def subscriber_tables(calls, churn=None, roster=None, excluded=(), choices=None, only=None, observed=None, **settings):
    """The public tables by name, for every score month or `only` for some.

    `choices` maps a score month to each model's steps and threshold, where they are not the paper's.
    `observed` holds the months with a sound feed: by default, those with any call.
    """
    settings = Settings(**settings)
    times = local_times(calls.occurred_at, settings.time_zone)
    calls = calls.assign(month=month_of(times.dt))
    last_call = times.max()
    if churn is not None:
        churn_times = local_times(churn.churned_at, settings.time_zone)
        times = pd.concat([times, churn_times])
    as_of = pd.Timestamp(settings.as_of or day_after(times.max()))
    newest = month_of(as_of)
    is_replay = last_call >= max(as_of, as_of.replace(day=28))
    dropped = calls.caller_id.isin(excluded) | calls.callee_id.isin(excluded) | (calls.caller_id == calls.callee_id)
    calls = calls[~dropped & (calls.month < newest)]
    observed = observed or set(calls.month.unique())

    everyone = set(calls.caller_id) | set(calls.callee_id)
    customers = set(roster or everyone).union(() if churn is None else churn.subscriber_id) - set(excluded)
    own_calls = calls[calls.caller_id.isin(customers)]
    if churn is None:
        rule = SilentChurn(own_calls, observed, settings)
    else:
        known = churn_times[churn_times < as_of] if is_replay else churn_times
        leavings = month_of(known.dt).groupby(churn.subscriber_id).agg(sorted)
        spells = list(listed_spells(leavings, own_calls, customers, observed))
        rule = ListedChurn(spells, own_calls, set(roster or ()), newest, settings)

    tables = {name: [] for name in KEYS}
    for month in range(calls.month.min(), newest + 1):
        graph_months = range(month - settings.seed_months - settings.graph_months, month - settings.seed_months)
        key = {"score_month": first_day(month)}
        needed = range(graph_months.start, month) if churn is None else graph_months
        if not set(needed) <= observed or (only and key["score_month"] not in only):
            continue
        seeds, gone = rule.seeds_and_gone(month)
        graph = call_graph(calls[calls.month.isin(graph_months)], everyone - gone, settings)
        outcomes = {who: churned for who, churned in rule.outcomes(month, graph).items() if who in customers}
        chosen = (choices or {}).get(key["score_month"], PAPER_CHOICES)
        tables["call_edges"] += [key | row for row in edge_rows(graph)]
        tables["subscriber_energy"] += [key | row for row in energy_rows(graph, seeds, outcomes, chosen, settings)]
        tables["subscriber_outcomes"] += [key | {"subscriber_id": who, "churned": outcomes[who]} for who in outcomes]
    return {name: pd.DataFrame(rows) for name, rows in tables.items()}
