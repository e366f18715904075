"""A year of a synthetic operator, with no calls on record for May, November or December."""

from functools import cache

import numpy as np
import pandas as pd

from ebb.demo.telecom import Telecom

CUT, END = "2025-10-01", "2026-01-01"
HOLE = 5
BUDGET = 25


@cache
def inputs_before(day):
    """Calls, churn list and roster as they would be handed over on that day. The roster drops those who have left."""
    telecom = Telecom(subscribers=1500, months=12, seed=7, call_months=10)
    calls, churn = telecom.calls().read_all().to_pandas(), telecom.churn().to_pandas()
    calls = calls[(calls.occurred_at < day) & (calls.occurred_at.dt.month != HOLE)]
    churn = churn[churn.churned_at < day]

    roster = telecom.subscribers().to_pandas()
    roster.loc[0::10, "value"] = 0
    roster.loc[1::10, "value"] = 12
    roster.loc[2::10, "value"] = np.nan
    roster = pd.concat([roster, pd.DataFrame({"subscriber_id": ["never-called"], "is_target": False})])
    return calls, churn, roster[~roster.subscriber_id.isin(churn.subscriber_id)]
