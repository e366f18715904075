"""One small run that holds every special case, among ordinary networks."""

import numpy as np
import pandas as pd
import pytest

from harness import score

MONTHS = pd.date_range("2022-01-01", periods=24, freq="MS")
TABLES = ("risk", "risk_coefficients", "levers", "transitions", "activity", "state_counts", "outcomes")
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


def head_counts(network, sizes, feature="chat"):
    """The first so many of the same members post once in each of the last months."""
    days = (MONTHS + pd.offsets.MonthEnd())[-len(sizes) :]
    users = np.concatenate([np.arange(size) for size in sizes])
    return pd.DataFrame(
        {"network_id": network, "user_id": users, "occurred_at": days.repeat(sizes), "event_type": "post"}
    ).assign(feature=feature)


def steady_changes(rng):
    """Networks of 30 to 3,000 that lose or gain 10% to 40% in each of the last five months."""
    for number in range(20):
        size, rate = 30 * 100 ** rng.random(), rng.uniform(0.1, 0.4)
        sizes = np.round(size * (1 - rate) ** np.r_[np.zeros(7), 1:6]).astype(int)
        yield head_counts(f"falling {number}", sizes)
        yield head_counts(f"rising {number}", np.round(size * (1 + rate) ** np.r_[np.full(7, -1), 0:5]).astype(int))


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
    by_hand = {
        "dying": [100] * 8 + [98, 72, 52, 38, 28, 22],
        "growing": [6, 8, 8, 12, 36, 42],
        "large": [300] * 9 + [270, 235, 200, 170, 143],
        "chance": [4, 7, 3, 6, 4, 5, 7, 3],
        "spike": [40] * 9 + [160, 40, 40],
        "launch": [160] + [40] * 9,
        "fallen": [27] * 11 + [4],
        "eased": [300] * 9 + [265] * 3,
    }
    networks += [head_counts(name, sizes) for name, sizes in by_hand.items()]
    networks += [head_counts("halved feature", [80] * 12), head_counts("halved feature", [60] * 9 + [30] * 3, "wiki")]
    networks.append(head_counts("alone", [100] * 7 + [90, 80, 70, 60, 50], "its own"))
    return pd.concat([*networks, *steady_changes(rng)], ignore_index=True)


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
