"""Compares another engine's public tables with DuckDB's."""

from functools import cache

import numpy as np
import pandas as pd
import yaml

from harness import PROJECT

SCORE_TOLERANCE, FITTED_TOLERANCE = 1e-9, 1e-6
FITTED_RELATIONS = {
    *("network_risk", "network_risk_coefficients", "member_risk", "member_risk_coefficients", "contact_list"),
    *("subscriber_risk", "subscriber_risk_coefficients", "subscriber_influences"),
    *("report_brier", "report_calibration", "report_profit", "report_profit_curve"),
}


@cache
def keys():
    """Each model's unique key, as its YAML declares it."""
    return {
        model["name"]: test["ebb.unique_key"]["arguments"]["columns"]
        for file in (PROJECT / "models").rglob("*.yml")
        for model in yaml.safe_load(file.read_bytes()).get("models", [])
        for test in model.get("data_tests", [])
        if "ebb.unique_key" in test
    }


def comparable(values, like):
    """A column in one form, whichever client library fetched it."""
    if pd.api.types.is_datetime64_any_dtype(like):
        return pd.to_datetime(values).astype("datetime64[us]")
    if pd.api.types.is_numeric_dtype(like):
        return values.astype("Float64").astype(float)
    return values.astype("str")


def in_key_order(name, rows, like):
    columns = {column: comparable(rows[column], like[column]) for column in like}
    return pd.DataFrame(columns).sort_values(keys()[name], ignore_index=True)


def tolerances(name, rows):
    """One for each row. It is absolute up to a value of 1, and relative above."""
    is_fitted = (name in FITTED_RELATIONS) | (rows.get("scorer") == "churn_probability")
    return np.where(is_fitted, FITTED_TOLERANCE, SCORE_TOLERANCE)


def assert_same_table(name, actual, expected):
    """The same columns, rows and nulls, with numbers equal to within their tolerance."""
    assert list(actual) == list(expected), f"{name} has other columns than on DuckDB"
    assert len(actual) == len(expected), f"{name} has {len(actual)} rows, and {len(expected)} on DuckDB"
    actual, expected = in_key_order(name, actual, expected), in_key_order(name, expected, expected)
    for column in expected:
        got, want = actual[column], expected[column]
        same = (got == want) | (got.isna() & want.isna())
        if want.dtype == float:
            same |= (got - want).abs() <= tolerances(name, expected) * want.abs().clip(lower=1)
        differences = expected[keys()[name]].assign(on_duckdb=want, here=got)[~same]
        assert same.all(), f"{name}.{column} differs:\n{differences.to_string(max_rows=10)}"


def assert_same_as_duckdb(tables, duckdb_results):
    """`tables` maps names to DataFrames, and must hold every public relation of the DuckDB run but the logs of runs."""
    for name in duckdb_results.computed_relations:
        assert_same_table(name, tables[name], duckdb_results[name])
