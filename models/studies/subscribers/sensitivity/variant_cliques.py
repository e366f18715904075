"""One row per node of each variant, with its cliques."""

from typing import Any

from ebb.tables.graph import clique_table


def model(dbt: Any, session: Any) -> Any:
    return clique_table(nodes=dbt.ref("variant_nodes"), links=dbt.ref("variant_links"))
