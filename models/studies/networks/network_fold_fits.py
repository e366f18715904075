"""One row per fold: the paper's logistic regression, fitted on the networks of the other folds."""

from typing import Any

from ebb.tables.studies import fold_fit_table


def model(dbt: Any, session: Any) -> Any:
    return fold_fit_table(dbt.ref("network_ablation"))
