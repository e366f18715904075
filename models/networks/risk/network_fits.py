"""One row per score month: the coefficients learnt from the outcomes known by then."""

from typing import Any

from ebb.tables.fits import fit_table


def model(dbt: Any, session: Any) -> Any:
    return fit_table(
        "network", terms=dbt.ref("risk_terms"), sample=dbt.ref("network_examples"), months=dbt.ref("event_months")
    )
