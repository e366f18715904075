"""One row per score month and risk model that enough known churners support: its coefficients."""

from typing import Any

from ebb.tables.fits import fit_table


def model(dbt: Any, session: Any) -> Any:
    return fit_table(
        "subscriber", terms=dbt.ref("risk_terms"), sample=dbt.ref("subscriber_examples"), months=dbt.ref("call_months")
    )
