"""Small seeded inputs for both halves, the same for every engine."""

from functools import cache

import pandas as pd

from ebb.demo.communities import Communities
from ebb.demo.telecom import Telecom

SETTINGS = {"as_of": "2026-01-01", "members": True}
ID_STYLES = ("a{}", "B{}", "b-{}", "A_{}", "É{}", "0{}", "z {}")


def in_mixed_styles(ids):
    """Ids that sort one way by code point and another in a dictionary."""
    numbers = ids.str.extract(r"(\d+)$", expand=False).astype(int)
    return numbers.map(lambda number: ID_STYLES[number % len(ID_STYLES)].format(number))


@cache
def small_inputs():
    """Each input's rows as a DataFrame. Times have no zone."""
    communities, telecom = Communities(30, 18, seed=5, typical_members=60), Telecom(500, 8, seed=5)
    inputs = {
        "events": communities.events().read_pandas(),
        "networks": communities.networks().to_pandas(),
        "calls": telecom.calls().read_pandas(),
        "churn": telecom.churn().to_pandas(),
        "subscribers": telecom.subscribers().to_pandas(),
    }
    for rows in inputs.values():
        for column in rows.filter(like="_id"):
            rows[column] = in_mixed_styles(rows[column])
    inputs["excluded"] = pd.DataFrame({"id": [inputs["events"].user_id.iloc[-1], inputs["calls"].caller_id.iloc[0]]})
    return inputs


def as_parquet(inputs, folder):
    """Writes the inputs to the folder, and gives each one's file."""
    files = {name: folder / f"{name}.parquet" for name in inputs}
    for name, rows in inputs.items():
        rows.to_parquet(files[name], index=False)
    return files
