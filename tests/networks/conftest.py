"""One small run that holds every special case, among ordinary networks."""

import numpy as np
import pandas as pd
import pytest

from harness import score

MONTHS = pd.date_range("2022-01-01", periods=24, freq="MS")
TABLES = ("risk", "risk_coefficients", "levers", "transitions", "activity", "state_counts")
SETTINGS = {"min_mau": 20, "select": [f"+network_{table}" for table in TABLES]}


def ordinary(rng, network, sizes, feature_names=("Q&A", "it's chat")):
    """Each month's members come from a pool half as large again, and do one thing each in a feature."""
    return pd.concat(
        pd.DataFrame(
            {
                "network_id": network,
                "user_id": rng.choice(size * 3 // 2 + 1, size, replace=False),
                "occurred_at": month + pd.offsets.MonthEnd(),
                "event_type": rng.choice(["post", "reply", "reaction"], size),
                "feature": rng.choice(feature_names, size, p=[0.8, 0.2]),
            }
        )
        for month, size in zip(MONTHS, sizes, strict=False)
    )


def twins(rng, size):
    """A network, and copies that lose 80% of its members in the last month: at random, or all but the most valuable."""
    whole = ordinary(rng, f"twin {size}", [size] * len(MONTHS))
    is_last = whole.occurred_at >= MONTHS[-1]
    survivors = {
        "random": whole[is_last].head(size // 5),
        "creators": whole[is_last].sort_values("event_type", kind="stable").head(size // 5),
    }
    losers = [
        pd.concat([whole[~is_last], rows]).assign(network_id=f"twin {size} {kept}") for kept, rows in survivors.items()
    ]
    return [whole, *losers]


@pytest.fixture(scope="session")
def events():
    rng = np.random.default_rng(4)
    drifting = 40 * np.exp(rng.normal(-0.01, 0.2, (40, len(MONTHS))).cumsum(axis=1))
    networks = [ordinary(rng, f"drifting {number}", sizes.astype(int)) for number, sizes in enumerate(drifting)]
    special = {
        "new": [0] * 22 + [50, 50],
        "small": [5] * 24,
        "collapsed": [60] * 22 + [3, 0],
        "ended": [60] * 22,
        "revived": [60] * 5 + [0] * 16 + [30] * 3,
    }
    networks += [ordinary(rng, name, sizes) for name, sizes in special.items()]
    # A misleading history, in which every network that crashes is back at once.
    networks += [ordinary(rng, f"rebound {start}", np.roll([150] * 5 + [25], start).tolist() * 4) for start in range(6)]
    networks += [twin for size in (100, 400, 3000) for twin in twins(rng, size)]
    return pd.concat(networks, ignore_index=True)


@pytest.fixture(scope="session")
def score_events(once):
    def results(name, events, **settings):
        def build(folder):
            events.to_parquet(folder / "events.parquet")
            (folder / "networks.csv").write_text(
                "network_id,name,segment,observed_until\nended,Acme,retail,2023-10-31\n"
            )
            score(folder, events=folder / "events.parquet", networks=folder / "networks.csv", **SETTINGS | settings)

        return once(f"network-risk-{name}", build)

    return results


@pytest.fixture(scope="session")
def cases(score_events, events):
    return score_events("cases", events)
