"""One row per cohort, model, step and month, alone and pooled with earlier ones: the cut with the best F-measure."""

from typing import Any

from ebb.tables.sweep import sweep_table


def model(dbt: Any, session: Any) -> Any:
    return sweep_table(
        nodes=dbt.ref("initial_energies"),
        links=dbt.ref("scoped_links"),
        cohorts=dbt.ref("ranked_nodes").filter("churned is not null"),
        depth=dbt.ref("diffusion_depth"),
    )
