"""One row per variant, model and step: the cut with the best F-measure."""

from typing import Any

from ebb.tables.sweep import sweep_table


def model(dbt: Any, session: Any) -> Any:
    return sweep_table(
        nodes=dbt.ref("variant_energies"),
        links=dbt.ref("variant_links"),
        cohorts=dbt.ref("variant_cohorts"),
        depth=dbt.ref("diffusion_depth"),
    )
