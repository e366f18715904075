"""A small operator whose call feed has a hole and stops early, run whole and cut at a date."""

import shutil

import pandas as pd
import pytest

from harness import score
from subscribers.risk.small_operator import (
    BUDGET,
    CAMPAIGN,
    CUT,
    END,
    MID_MONTH,
    NEXT,
    described_inputs,
    inputs_before,
    prepaid_inputs,
)

RISK_MODELS = ("+path:models/subscribers",)


def run_on(folder, tables, **settings):
    files = {name: folder / f"{name}.parquet" for name in tables}
    for name, rows in tables.items():
        rows.to_parquet(files[name], index=False)
    return score(folder, select=RISK_MODELS, **files, **settings)


def run_before(folder, day, **settings):
    tables = dict(zip(("calls", "churn", "subscribers"), inputs_before(day), strict=True))
    return run_on(folder, tables, as_of=day, **settings)


@pytest.fixture(scope="session")
def whole(once):
    return once("risk-whole", lambda folder: run_before(folder, END))


@pytest.fixture(scope="session")
def cut(once):
    return once("risk-cut", lambda folder: run_before(folder, CUT, contact_budget=BUDGET, offer_cost=4, contact_cost=2))


@pytest.fixture(scope="session")
def prepaid(once):
    return once("risk-prepaid", lambda folder: run_on(folder, prepaid_inputs(), as_of=MID_MONTH, contact_budget=BUDGET))


@pytest.fixture(scope="session")
def drawn(once):
    """A first run with attributes and a holdout."""
    return once("risk-drawn", lambda folder: run_on(folder, described_inputs(CUT), as_of=CUT, **CAMPAIGN))


@pytest.fixture(scope="session")
def measured(once, drawn):
    """The next month's run, after four in five on the list were contacted and every one of those stayed."""

    def build(folder):
        shutil.copy(drawn.database, folder)
        contacts = drawn["contact_list"].query("contact_rank % 5 > 0")[["subscriber_id"]]
        tables = described_inputs(NEXT)
        tables["churn"] = tables["churn"][~tables["churn"].subscriber_id.isin(contacts.subscriber_id)]
        tables["contacts"] = contacts.assign(contacted_at=pd.Timestamp(CUT))
        run_on(folder, tables, as_of=NEXT, **CAMPAIGN)

    return once("risk-measured", build)
