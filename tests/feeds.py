"""Small synthetic feeds whose rows arrive late, and the exports that a scheduler would see of them."""

from functools import cache

import numpy as np
import pandas as pd

from ebb.demo.communities import Communities
from ebb.demo.telecom import Telecom

MONTHS = 18
FIRST_MONTH = pd.Timestamp("2024-07-01")


def month(number):
    """The first day of the feeds' month with that number, from 0."""
    return FIRST_MONTH + pd.DateOffset(months=number)


@cache
def feeds():
    """Events and calls. A tenth of the rows arrive up to three months late, and a few are withdrawn as late."""
    rng = np.random.default_rng(5)
    tables = {
        "events": Communities(12, MONTHS, seed=5, typical_members=60).events().read_pandas(),
        "calls": Telecom(150, MONTHS, seed=5).calls().read_pandas(),
    }
    for rows in tables.values():
        number = (rows.occurred_at.dt.year - FIRST_MONTH.year) * 12 + rows.occurred_at.dt.month - FIRST_MONTH.month
        chance, delay = rng.random(len(rows)), rng.integers(1, 4, len(rows))
        rows["arrived"] = number + 1 + np.where(chance < 0.1, delay, 0)
        rows["withdrawn"] = np.where(chance > 0.98, number + 1 + delay, np.inf)
    return tables


def export(folder, now, since=0, only=("events", "calls")):
    """The settings for a run on the first day of month `now`, with raw rows kept from month `since` on."""
    settings = {"as_of": f"{month(now):%Y-%m-%d}", "min_mau": 10}
    for name in only:
        rows = feeds()[name]
        kept = rows[(rows.arrived <= now) & (now < rows.withdrawn) & (rows.occurred_at >= month(since))]
        settings[name] = folder / f"{name}.parquet"
        kept.drop(columns=["arrived", "withdrawn"]).to_parquet(settings[name])
    return settings
