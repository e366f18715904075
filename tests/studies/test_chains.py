"""The closed forms for a chain's spectral gap and long-run average, against NumPy."""

import itertools

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import null_space
from scipy.sparse.csgraph import connected_components

from risk.rendering import Warehouse

STATES = ["creator", "replier", "reactor", "inactive"]
# Moves, and the gap worked by hand. Most have a repeated eigenvalue, where NumPy itself can be 1e-5 out.
WORKED = [
    (np.zeros((4, 4)), 0),
    (np.ones((4, 4)), 1),
    (np.roll(np.eye(4), 1, axis=1), 0),
    (np.ones((4, 4)) + 3 * np.eye(4), 4 / 7),
    ([[1, 2, 0, 0], [0, 1, 2, 0], [0, 0, 1, 2], [0, 0, 0, 1]], 2 / 3),
    ([[1, 0, 0, 0], [4, 3, 0, 0], [0, 4, 3, 0], [0, 0, 4, 3]], 4 / 7),
    ([[7, 3, 0, 0], [0, 7, 3, 0], [0, 0, 1, 9], [0, 0, 0, 1]], 0.3),
    ([[0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 1]], 1),
    ([[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [1, 2, 3, 999994]], 0),
    ([[999999, 1, 0, 0], [0, 999998, 2, 0], [0, 0, 999997, 3], [0, 0, 0, 1]], 1e-6),
]
RANDOM = np.random.default_rng(3)
MOVES = np.array(
    [
        *(moves for moves, _ in WORKED),
        *(np.eye(4)[list(targets)] for targets in itertools.product(range(4), repeat=4)),
        *(
            RANDOM.integers(1, most, (4, 4)) * (RANDOM.random((4, 4)) < density)
            for most, density, _ in itertools.product([2, 4, 1000], [0.3, 0.5, 0.9], range(200))
        ),
    ]
).astype(int)
MEMBERS = RANDOM.integers(1, 20, (len(MOVES), 4))
TOTALS = MOVES.sum(axis=2, keepdims=True)
CHAINS = np.where(TOTALS > 0, MOVES / np.maximum(TOTALS, 1), np.eye(4))


@pytest.fixture(scope="module")
def found(demo):
    keys = {"network_id": [f"{number:05}" for number in range(len(MOVES))], "score_index": 2025 * 12}
    windows = pd.DataFrame(
        dict.fromkeys(demo.query("from feature_windows limit 0").columns, 1)
        | keys
        | {"feature": "all", "population": MEMBERS.sum(axis=1)}
        | dict(zip(["creators", "repliers", "reactors", "inactive"], MEMBERS.T, strict=True))
        | {f"{a}_{b}_moves": MOVES[:, i, j] for i, a in enumerate(STATES) for j, b in enumerate(STATES)}
    )
    networks = pd.DataFrame(keys | {"score_month": pd.Timestamp("2025-01-01"), "status": "scored"})
    trends = pd.DataFrame(keys | {"feature": "all", "trend": "steady", "earlier_mau": 1.0})
    tables = {"feature_windows": windows, "network_windows": networks, "mau_trends": trends}
    return Warehouse(tables)["network_chain_diagnostics"]


def test_worked_gaps(found):
    assert found.spectral_gap[: len(WORKED)].tolist() == pytest.approx([gap for _, gap in WORKED], abs=1e-10)


def test_gaps_match_numpy(found):
    for chain, gap in zip(CHAINS[len(WORKED) :], found.spectral_gap[len(WORKED) :], strict=True):
        values = np.linalg.eigvals(chain)
        # Rounding splits a repeated eigenvalue into a cluster, whose mean is accurate.
        values = [values[abs(values - value) < 3e-5].mean() for value in values]
        assert gap == pytest.approx(1 - np.sort(np.abs(values))[-2], abs=1e-9), chain


def test_limits_match_the_projection_on_the_eigenvalue_one(found):
    limits = found[[f"limit_{state}_share" for state in STATES]].to_numpy()
    starts = MEMBERS / MEMBERS.sum(axis=1, keepdims=True)
    for chain, start, limit, distance in zip(CHAINS, starts, limits, found.distance_to_limit, strict=True):
        right, left = null_space(chain - np.eye(4), 1e-9), null_space(chain.T - np.eye(4), 1e-9).T
        expected = start @ right @ np.linalg.solve(left @ right, left)
        assert limit == pytest.approx(expected, abs=1e-9), chain
        assert distance == pytest.approx(abs(start @ np.linalg.matrix_power(chain, 6) - expected).sum() / 2, abs=1e-9)


def test_irreducible_means_strongly_connected(found):
    assert found.is_irreducible.tolist() == [connected_components(c > 0, connection="strong")[0] == 1 for c in CHAINS]
