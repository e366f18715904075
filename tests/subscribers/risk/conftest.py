"""A small operator whose call feed has a hole and stops early, run whole and cut at a date."""

import pytest

from harness import score
from subscribers.risk.small_operator import BUDGET, CUT, END, inputs_before

RISK_MODELS = ("+subscriber_influences", "+subscriber_risk_coefficients", "subscriber_energy")


def run_before(folder, day, **settings):
    files = {name: folder / f"{name}.parquet" for name in ("calls", "churn", "subscribers")}
    for file, rows in zip(files.values(), inputs_before(day), strict=True):
        rows.to_parquet(file, index=False)
    return score(folder, select=RISK_MODELS, as_of=day, **files, **settings)


@pytest.fixture(scope="session")
def whole(once):
    return once("risk-whole", lambda folder: run_before(folder, END))


@pytest.fixture(scope="session")
def cut(once):
    return once("risk-cut", lambda folder: run_before(folder, CUT, contact_budget=BUDGET, offer_cost=4, contact_cost=2))
