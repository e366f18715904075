"""A year of a synthetic operator, with no calls on record for May, November or December."""

from functools import cache

import numpy as np
import pandas as pd

from ebb.demo.telecom import Telecom

CUT, MID_MONTH, NEXT, END = "2025-10-01", "2025-10-12", "2025-11-01", "2026-01-01"
HOLE = 5
BUDGET = 25
CAMPAIGN = {"contact_budget": 300, "holdout_share": 0.3, "subscriber_attributes": ["plan", "complaints", "status"]}


def operator():
    return Telecom(subscribers=1500, months=12, seed=7, call_months=10)


@cache
def inputs_before(day):
    """Calls, churn list and roster as they would be handed over on that day. The roster drops those who have left."""
    telecom = operator()
    calls, churn = telecom.calls().read_all().to_pandas(), telecom.churn().to_pandas()
    calls = calls[(calls.occurred_at < day) & (calls.occurred_at.dt.month != HOLE)]
    churn = churn[churn.churned_at < day]

    roster = telecom.subscribers().to_pandas()
    roster.loc[0::10, "value"] = 0
    roster.loc[1::10, "value"] = 12
    roster.loc[2::10, "value"] = np.nan
    roster = pd.concat([roster, pd.DataFrame({"subscriber_id": ["never-called"], "is_target": False})])
    return calls, churn, roster[~roster.subscriber_id.isin(churn.subscriber_id)]


def described_inputs(day):
    """The roster keeps its leavers. Plans and complaints tell who leaves, and the other columns who has left."""
    calls, churn, _ = inputs_before(day)
    roster = operator().subscribers().to_pandas()
    will_leave = roster.subscriber_id.isin(operator().churn()["subscriber_id"].to_pylist())
    has_left = roster.subscriber_id.isin(churn.subscriber_id)
    rng = np.random.default_rng(1)
    roster = roster.assign(
        plan=np.where(rng.random(len(roster)) < np.where(will_leave, 0.6, 0.2), "payg", "o'clock {{ bundle }}"),
        complaints=rng.poisson(np.where(will_leave, 1, 0.3)),
        status=np.where(has_left, "closed", "open"),
        joined_at=pd.Series(pd.Timestamp("2015-01-01"), roster.index).mask(has_left),
    )
    return {"calls": calls, "churn": churn, "subscribers": roster}


@cache
def prepaid_inputs():
    """No churn list and no hole, up to the middle of a month."""
    calls = operator().calls().read_all().to_pandas()
    return {"calls": calls[calls.occurred_at < MID_MONTH], "subscribers": operator().subscribers().to_pandas()}
