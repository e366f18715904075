"""One row: the health tiers' bounds, refitted to the known outcomes."""

from typing import Any

from ebb.tables.studies import tier_bound_table


def model(dbt: Any, session: Any) -> Any:
    return tier_bound_table(dbt.ref("network_ablation"))
