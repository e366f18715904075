"""One row per node that can affect a target's energy."""

from typing import Any

from ebb.tables.reach import neighbourhood_table


def model(dbt: Any, session: Any) -> Any:
    return neighbourhood_table(
        nodes=dbt.ref("graph_nodes"),
        links=dbt.ref("graph_links"),
        targets=dbt.ref("ranked_nodes").filter("cohort = 'all'"),
        depth=dbt.ref("diffusion_depth"),
    )
