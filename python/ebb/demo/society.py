"""Who knows whom: households, circles of friends, workplaces, and the acquaintances that gather round hubs."""

from typing import NamedTuple

import numpy as np

from ebb.demo.common import variation


class Circle(NamedTuple):
    sizes: tuple[int, int]  # Smallest and largest.
    members_share: float  # The share of people who belong to one.
    density: float  # The chance that two members keep in touch by phone.
    reach: float  # How far apart members live, in people. Nearby circles overlap, as real ones do.
    closeness: float  # Against a family tie.


CIRCLES = (
    Circle(sizes=(1, 5), members_share=1.0, density=0.95, reach=0, closeness=1.0),  # Households
    Circle(sizes=(3, 8), members_share=0.85, density=0.75, reach=30, closeness=0.5),  # Old friends nearby
    Circle(sizes=(3, 9), members_share=0.55, density=0.65, reach=1_000, closeness=0.4),  # Clubs and newer friends
    Circle(sizes=(4, 24), members_share=0.6, density=0.25, reach=3_000, closeness=0.25),  # Workplaces
)
ACQUAINTANCES = 1.1  # Ties per person that belong to no circle.
ACQUAINTANCE_CLOSENESS = 0.2
HUB_TAIL = 1.7  # Pareto exponent of popularity: organisers and tradespeople know hundreds.
HUB_LIMIT = 300.0  # Nobody has time for more than a few hundred contacts.
CLOSENESS_SPREAD = 0.6  # A partner is closer than a cousin, and a best friend than the rest of the circle.


class Ties(NamedTuple):
    """Each pair of people once, with a < b."""

    a: np.ndarray
    b: np.ndarray
    closeness: np.ndarray

    def where(self, chosen: np.ndarray | slice) -> Ties:
        return Ties(self.a[chosen], self.b[chosen], self.closeness[chosen])


def social_ties(rng: np.random.Generator, people: int) -> Ties:
    address = rng.permutation(people)  # Like a phone number, a person's index says nothing of who they know.
    pairs = [*(_circle_pairs(rng, address, circle) for circle in CIRCLES), _acquaintances(rng, people)]
    kinds = [*(circle.closeness for circle in CIRCLES), ACQUAINTANCE_CLOSENESS]
    closeness = np.repeat(kinds, [pair.shape[1] for pair in pairs])
    ends = np.concatenate(pairs, axis=1)
    a, b = ends.min(axis=0), ends.max(axis=0)
    # The closest kinds come first, so relatives who also work together keep their family tie.
    _, first = np.unique(a * people + b, return_index=True)
    ties = Ties(a[first], b[first], closeness[first] * variation(rng, CLOSENESS_SPREAD, len(first)))
    return ties.where(ties.a != ties.b)


def _circle_pairs(rng: np.random.Generator, address: np.ndarray, circle: Circle) -> np.ndarray:
    members = np.flatnonzero(rng.random(len(address)) < circle.members_share)
    members = members[np.argsort(address[members] + rng.normal(0, circle.reach, len(members)))]
    smallest, largest = circle.sizes
    sizes = rng.integers(smallest, largest + 1, len(members) // smallest + 1)
    group = np.repeat(np.arange(len(sizes)), sizes)[: len(members)]
    pairs = []
    for gap in range(1, largest):
        together = np.flatnonzero(group[:-gap] == group[gap:])
        in_touch = together[rng.random(len(together)) < circle.density]
        pairs.append(members[np.stack([in_touch, in_touch + gap])])
    return np.concatenate(pairs, axis=1)


def _acquaintances(rng: np.random.Generator, people: int) -> np.ndarray:
    popularity = np.minimum(rng.pareto(HUB_TAIL, people), HUB_LIMIT)
    count = round(ACQUAINTANCES * people)
    return np.stack([rng.integers(people, size=count), rng.choice(people, count, p=popularity / popularity.sum())])
