"""PostgreSQL builds the tables that need no Python, and they equal DuckDB's."""

import pandas as pd
import pytest

import feeds
from engines.comparison import assert_same_table
from engines.postgres_server import Warehouse, query
from engines.small_inputs import SETTINGS, small_inputs
from harness import score

NEED_PYTHON = {
    *("report_tier_bounds", "report_intervals", "report_verdict", "contact_list"),
    *("subscriber_energy", "subscriber_risk", "subscriber_risk_coefficients", "subscriber_influences"),
    *("diffusion_choices", "report_diffusion_steps", "report_diffusion_predictions", "report_churn_by_hops"),
    *("report_profit", "report_profit_curve"),
}
LOGS = {"runs", "run_outputs", "network_risk_published", "member_risk_published"}
FITTED_ROWS = {
    "population": ["subscriber"],
    "scorer": ["churn_probability", "logistic_regression"],
    "tiering": ["risk_tier"],
}
OF_FITS = {"report_calibration", "report_brier", "network_risk_coefficients", "member_risk_coefficients"}


def without(rows, unwanted):
    for column, values in unwanted.items():
        rows = rows[~rows[column].isin(values)] if column in rows else rows
    return rows


def assert_agrees(warehouse, duckdb_results, **aside):
    expected = set(duckdb_results.computed_relations) - NEED_PYTHON
    assert warehouse.relations - LOGS == expected
    for name in sorted(expected - OF_FITS):
        ours, theirs = (without(tables[name], FITTED_ROWS | aside) for tables in (warehouse, duckdb_results))
        if "basis" in theirs:
            # PostgreSQL keeps to the prior, which DuckDB leaves once outcomes are known.
            assert (len(ours), set(ours.basis.dropna())) == (len(theirs), {"prior"})
            first_fit = theirs[theirs.basis.fillna("prior") != "prior"].score_month.min()
            ours, theirs = (rows[pd.to_datetime(rows.score_month) < first_fit] for rows in (ours, theirs))
            assert theirs.churn_probability.count() > 0
        assert_same_table(name, ours, theirs)


def load_all(warehouse, inputs):
    return {name: warehouse.load(name, rows) for name, rows in inputs.items()} | SETTINGS


@pytest.fixture(scope="module")
def built(postgres, tmp_path_factory):
    warehouse = Warehouse("typed", tmp_path_factory.mktemp("typed"))
    return warehouse, warehouse.build("build", **load_all(warehouse, small_inputs()))


def test_the_server_has_another_order_and_zone_than_duckdb(postgres):
    assert query("select 'a' < 'B', extract(timezone from now()) > 0").to_numpy().all()


def test_public_tables_equal_duckdbs(built, on_duckdb):
    assert_agrees(built[0], on_duckdb)


def test_data_tests_and_unit_tests_pass(built):
    passed = {result.node.resource_type for result in built[1] if result.status == "pass"}
    assert passed == {"test", "unit_test"}


def test_one_notice_says_what_is_switched_off(built):
    log = (built[0].folder / "dbt.log").read_text()
    assert log.count("ebb: PostgreSQL runs no Python models") == 1


def test_a_second_full_run_from_text_columns_gives_the_same(built, on_duckdb):
    warehouse = built[0]
    as_text = {name: rows.astype("str") for name, rows in small_inputs().items()}
    warehouse.build("run", "--full-refresh", **load_all(warehouse, as_text))

    assert_agrees(warehouse, on_duckdb)
    assert list(warehouse["runs"].status) == ["complete", "complete"]
    assert (warehouse["run_outputs"].relation.value_counts() == 2).all()


def test_a_refresh_takes_in_late_rows_and_keeps_expired_months(postgres, tmp_path):
    warehouse = Warehouse("refreshed", tmp_path)
    for now, since in [(feeds.MONTHS - 2, 0), (feeds.MONTHS, 4)]:
        settings = feeds.export(tmp_path, now, since)
        relations = {name: warehouse.load(name, pd.read_parquet(settings[name])) for name in ("events", "calls")}
        warehouse.build("run", **settings | relations)

    whole = score(tmp_path / "duckdb", **feeds.export(tmp_path, feeds.MONTHS))
    # With so few churners, DuckDB's fitted scorers skip some rows, which narrows its cohort of rows that all score.
    assert_agrees(warehouse, whole, cohort=["shared_rows"])
