"""One row per subscriber id that is a phone number, with its international form."""

from typing import Any

from ebb.tables.phone_numbers import number_table


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="scratch")
    return number_table(dbt.ref("given_ids"), dbt.ref("run_settings"))
