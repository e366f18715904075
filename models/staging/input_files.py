"""One row per file of each input, with its fingerprint and the SQL that reads it."""

from typing import Any

from ebb.inputs.files import files_table


def model(dbt: Any, session: Any) -> Any:
    dbt.ref("run_settings")
    inputs = dbt.config.meta_get("inputs")
    evidence = dbt.config.meta_get("evidence")
    return files_table(session, dbt.ref("input_places"), str(dbt.this), {"inputs": inputs, "evidence": evidence})
