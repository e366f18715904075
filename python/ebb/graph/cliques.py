"""Sums over each node's maximal cliques, which are never stored.

Nodes are ordered by degree, and each clique is found once, from its earliest member: its root (Eppstein, Löffler and
Strash, 2010). No node has more than sqrt(2 * edges) later neighbours, so hubs cost little.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ebb.graph.adjacency import Adjacency, adjacency, checked_edges
from ebb.graph.intrinsics import add_atomically, prefetch
from ebb.graph.kernel import frozen, in_threads, kernel, spans
from ebb.graph.neighbourhood import (
    COUNT,
    SMALLEST_CLIQUE,
    TALLY_COLUMNS,
    Workspace,
    new_workspace,
    search,
    seed_share,
    words_for,
)

# Limits on work, counted in words read and not in seconds, so that a graph passes or fails alike on every machine.
# The densest social graphs tried take 2 million for one root, and 500 per edge.
WORK_PER_ROOT = 500_000_000
WORK_PER_GRAPH = 2_000_000_000
WORK_PER_EDGE = 2_000

# Fixed, so that the point at which the budget runs out does not depend on the number of threads.
BATCHES = 64


class CliqueSums(NamedTuple):
    """Sums over the maximal cliques of three or more nodes."""

    count: np.ndarray  # type: ignore[assignment]  # by node: the cliques that hold it
    seed_share: np.ndarray  # by node: the sum, over those cliques, of seeds / size
    by_size: np.ndarray  # by_size[k] cliques have k nodes; it ends at the largest size


class TooManyCliques(ValueError):
    """The search ran out of budget. `nodes` is the costliest neighbourhood that it met, best linked first."""

    def __init__(self, nodes: np.ndarray) -> None:
        super().__init__(nodes)
        self.nodes = nodes

    def __str__(self) -> str:
        return (
            f"The graph has too many cliques to count. They are densest among {len(self.nodes)} nodes, such as "
            f"{', '.join(map(str, self.nodes[:10]))}: leave those nodes out, or keep fewer of their edges."
        )


def budget_for(edges: int) -> int:
    return WORK_PER_GRAPH + WORK_PER_EDGE * edges


def clique_sums(a: ArrayLike, b: ArrayLike, is_seed: ArrayLike) -> CliqueSums:
    """Counts and seed shares of the maximal cliques of a graph with len(is_seed) nodes."""
    seeds = frozen(is_seed, np.bool_)
    n = len(seeds)
    a, b = checked_edges(a, b, n)
    later, earlier = _order_by_degree(a, b, n)
    budget = budget_for(len(a))
    tallies = np.zeros((n, TALLY_COLUMNS), np.int64)
    work = np.zeros(n, np.int64)
    sizes = int(np.diff(later.start).max(initial=0)) + 2

    def search_batch(roots: tuple[int, int]) -> tuple[int, np.ndarray]:
        found = np.zeros(sizes, np.int64)
        search_roots(*roots, later, earlier, seeds, WORK_PER_ROOT, budget, tallies, found, work)
        return roots[1], found

    by_size = np.zeros(sizes, np.int64)
    spent = start = 0
    for stop, found in in_threads(search_batch, spans(n, BATCHES)):
        spent += int(work[start:stop].sum())
        if spent > budget or work[start:stop].max() > WORK_PER_ROOT:
            raise TooManyCliques(_densest_around(int(work[:stop].argmax()), later, a, b))
        by_size += found
        start = stop
    return CliqueSums(tallies[:, COUNT].copy(), seed_share(tallies), np.trim_zeros(by_size, "b"))


def _order_by_degree(a: np.ndarray, b: np.ndarray, n: int) -> list[Adjacency]:
    """Each node's later neighbours, and its earlier ones."""
    first, second = np.empty_like(a), np.empty_like(b)
    _orient(a, b, n, first, second)
    return list(in_threads(lambda ends: adjacency(*ends, n), [(first, second), (second, first)]))


def _densest_around(root: int, later: Adjacency, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The root and its later neighbours, by falling number of edges among them."""
    nodes = np.union1d([root], later.neighbour[later.start[root] : later.start[root + 1]])
    inside = np.isin(a, nodes) & np.isin(b, nodes)
    edges = np.bincount(np.concatenate([a[inside], b[inside]]))[nodes]
    return nodes[np.argsort(-edges, kind="stable")]


@kernel
def _orient(a: np.ndarray, b: np.ndarray, n: int, first: np.ndarray, second: np.ndarray) -> None:
    """Puts each edge's end of lower degree first, or on a tie its lower node."""
    degree = np.zeros(n, np.int32)
    for i in range(len(a)):
        degree[a[i]] += 1
        degree[b[i]] += 1
    for i in range(len(a)):
        u, v = a[i], b[i]
        in_order = (np.int64(degree[u]) << 32) + u < (np.int64(degree[v]) << 32) + v
        first[i] = u if in_order else v
        second[i] = v if in_order else u


@kernel
def search_roots(
    start: int,
    stop: int,
    later: Adjacency,
    earlier: Adjacency,
    is_seed: np.ndarray,
    root_budget: int,
    budget: int,
    tallies: np.ndarray,
    by_size: np.ndarray,
    work: np.ndarray,
) -> None:
    """Adds the cliques of roots start..stop to `tallies` and `by_size`, and notes their work. Stops past a budget."""
    space = _workspace_for(start, stop, later, earlier)
    # 16 bits keep this in the cache, and hold sqrt(2 * edges) for up to two billion edges.
    place = np.zeros(len(is_seed), np.uint16)
    for root in range(start, stop):
        # A sparse graph's search mostly waits for scattered rows, so ask early for those of the next root.
        upcoming = min(root + 1, stop - 1)
        for i in range(earlier.start[upcoming], earlier.start[upcoming + 1]):
            prefetch(later.neighbour, later.start[earlier.neighbour[i]])
        for i in range(later.start[upcoming], later.start[upcoming + 1]):
            prefetch(later.neighbour, later.start[later.neighbour[i]])
            prefetch(tallies, later.neighbour[i] * TALLY_COLUMNS)

        members = later.neighbour[later.start[root] : later.start[root + 1]]
        candidates = len(members)
        if candidates + 1 < SMALLEST_CLIQUE:
            continue
        for v in range(candidates):
            place[members[v]] = v + 1
            space.is_seed[v] = is_seed[members[v]]
        rows, work[root] = _link_neighbours(root, later, earlier, place, space.links)
        for member in members:
            place[member] = 0

        if rows:
            work[root] += search(space, candidates, rows, int(is_seed[root]), by_size, root_budget - work[root])
            for column in range(TALLY_COLUMNS):
                if space.levels[0, column]:
                    add_atomically(tallies, root * TALLY_COLUMNS + column, space.levels[0, column])
                    for v in range(candidates):
                        if space.tallies[v, column]:
                            add_atomically(tallies, members[v] * TALLY_COLUMNS + column, space.tallies[v, column])
        budget -= work[root]
        if budget < 0 or work[root] > root_budget:
            return


@kernel
def _workspace_for(start: int, stop: int, later: Adjacency, earlier: Adjacency) -> Workspace:
    most_candidates = link_words = link_count = 0
    for root in range(start, stop):
        candidates = _length(later.start, root)
        rows = candidates + _length(earlier.start, root)
        most_candidates = max(most_candidates, candidates)
        link_words = max(link_words, rows * words_for(candidates))
        link_count = max(link_count, rows + min(rows * candidates, 2 * len(later.neighbour)))
    return new_workspace(most_candidates, link_words, link_count)


@kernel
def _link_neighbours(
    root: int, later: Adjacency, earlier: Adjacency, place: np.ndarray, links: np.ndarray
) -> tuple[int, int]:
    """Fills `links` for the search, given each candidate's number plus one in `place`.

    Returns the number of rows, or 0 if no clique can start at this root, and the work done.
    """
    start, neighbour = later.start, later.neighbour
    candidates = _length(start, root)
    words = words_for(candidates)
    rows, work = candidates, 0
    for i in range(earlier.start[root], earlier.start[root + 1]):
        node = earlier.neighbour[i]
        for w in range(words):
            links[rows * words + w] = 0
        linked = 0
        for j in range(start[node], start[node + 1]):
            v = np.int64(place[neighbour[j]]) - 1
            if v >= 0:
                links[rows * words + (v >> 6)] |= 1 << (v & 63)
                linked += 1
        work += _length(start, node) + words
        if linked == candidates:
            return 0, work
        # To extend a clique, a node must be linked to every candidate in it.
        if linked + 1 >= SMALLEST_CLIQUE:
            rows += 1

    for w in range(candidates * words):
        links[w] = 0
    has_triangle = False
    for u in range(candidates):
        node = neighbour[start[root] + u]
        for j in range(start[node], start[node + 1]):
            v = np.int64(place[neighbour[j]]) - 1
            if v >= 0:
                links[u * words + (v >> 6)] |= 1 << (v & 63)
                links[v * words + (u >> 6)] |= 1 << (u & 63)
                has_triangle = True
        work += _length(start, node) + words
    return rows if has_triangle else 0, work


@kernel
def _length(start: np.ndarray, node: int) -> np.int64:
    """The length of a node's list, as a signed number like those that it is added to."""
    return np.int64(start[node + 1] - start[node])
