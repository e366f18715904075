"""One row per node: its connected component, and its hops to the nearest seed."""

from typing import Any

from ebb.tables.reach import reach_table


def model(dbt: Any, session: Any) -> Any:
    return reach_table(nodes=dbt.ref("graph_nodes"), links=dbt.ref("graph_links"))
