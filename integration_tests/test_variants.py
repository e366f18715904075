"""What other projects do with a package. `make test-package` runs these."""

import pandas as pd
import pytest

from feeds import month
from harness import score
from integration_tests.consumer import Consumer

ALL_INPUTS = {
    "ebb_networks": "{{ ref('names') }}",
    "ebb_churn": "{{ ref('retention', 'leavers') }}",
    "ebb_subscribers": "{{ ref('roster') }}",
    "ebb_excluded": "{{ ref('bots') }}",
}
CALLERS = "(select distinct caller_id from {{ source('raw', 'calls') }})"


@pytest.fixture
def consumer(tmp_path):
    consumer = Consumer(tmp_path)
    consumer.load(16)
    return consumer


def add_lists(consumer):
    consumer.add("seeds/bots.csv", "id\nmember-00000001\nphone-0000001\n")
    consumer.add("seeds/names.csv", "network_id,name\nnetwork-00001,The first\n")
    consumer.add("models/roster.sql", f"select caller_id as id, caller_id like '%1' as is_target from {CALLERS}")
    consumer.add(
        "models/leavers.sql",
        "select caller_id as id, max(occurred_at) as left_at from {{ source('raw', 'calls') }} "
        "group by caller_id having max(occurred_at) < date '2025-09-01'",
    )
    consumer.configure(vars=ALL_INPUTS | {"ebb_customers": None})


def test_both_halves_score_the_projects_own_tables(consumer):
    consumer.dbt("build")
    (run,) = consumer["runs"].itertuples()
    assert (run.status, run.is_synthetic) == ("complete", False)
    assert (run.event_rows, run.call_rows) == (len(consumer["raw.events"]), len(consumer["raw.calls"]))
    for relation in ("watch_list", "call_sheet"):
        assert set(consumer[relation].score_month) == {month(16)}
    assert consumer["watch_list"].churn_probability.between(0, 1).any()
    assert {name.split(".")[0] for name in consumer.relations} == {"raw", "main", "main_ebb_internal"}


def test_an_empty_run_then_a_refresh_give_the_commands_results(consumer, tmp_path):
    consumer.dbt("build", "--empty")
    assert consumer["watch_list"].empty
    assert consumer["call_sheet"].empty
    assert consumer["runs"].empty

    consumer.dbt("run")
    inputs = consumer.load(17)
    assert "--empty would empty the results" in consumer.dbt("run", "--empty", succeeds=False)
    consumer.dbt("run")

    assert set(consumer["feed_ledger"].input) == {"events", "calls"}
    assert list(consumer.query("from runs order by started_at").events_as_of) == [month(16), month(17)]
    rebuilt = score(tmp_path / "command", **inputs)
    for relation in rebuilt.computed_relations:
        pd.testing.assert_frame_equal(consumer[relation], rebuilt[relation], check_exact=True, obj=relation)


def test_networks_alone_with_other_settings(consumer):
    settings = {"ebb_lookback_months": 4, "ebb_count_arrivals": True, "ebb_health_tier_bounds": [0.2, 0.4, 0.6, 0.8]}
    consumer.configure(vars={"ebb_calls": None, "ebb_time_zone": "Asia/Tokyo", "ebb_max_age_days": 3650, **settings})
    consumer.dbt("build")
    assert len(consumer["watch_list"]) > 0
    assert not [name for name in consumer.relations if "subscriber_" in name]
    assert '"ebb_lookback_months": 4' in consumer["runs"].settings[0]


def test_subscribers_alone_with_vars_scoped_to_the_package(consumer):
    scoped = {"ebb_calls": "{{ source('raw', 'calls') }}", "ebb_graph_months": 2, "ebb_sensitivity": True}
    consumer.configure(vars={"ebb_events": None, "ebb_calls": None, "ebb": scoped})
    consumer.dbt("build")
    assert len(consumer["subscriber_risk"]) > 0
    assert len(consumer["report_sensitivity"]) > 0
    assert not [name for name in consumer.relations if "network_" in name]


def test_without_inputs_the_projects_own_models_still_run(consumer):
    consumer.configure(vars={"ebb_events": None, "ebb_calls": None})
    consumer.dbt("build", "--select", "package:retention")
    assert consumer.relations == {"raw.events", "raw.calls", "main.community_events"}
    assert "There is nothing to score" in consumer.dbt("run", succeeds=False)


def test_all_six_inputs_compile_on_an_empty_warehouse_and_fill_the_catalogue(consumer):
    add_lists(consumer)
    consumer.configure(vars={"ebb_targets": "roster", "ebb_sensitivity": True})
    consumer.database.unlink()
    consumer.dbt("compile")
    consumer.dbt("docs", "generate")

    consumer.load(16)
    consumer.dbt("build", "--empty")
    consumer.dbt("build")
    assert set(consumer["call_sheet"].subscriber_id.str[-1]) == {"1"}
    assert "phone-0000001" not in set(consumer["subscriber_risk"].subscriber_id)

    runs = consumer["runs"]
    consumer.dbt("run", "--select", "package:retention")
    consumer.dbt("docs", "generate")
    pd.testing.assert_frame_equal(consumer["runs"], runs)
    nodes, catalogue = consumer.artifact("manifest")["nodes"], consumer.artifact("catalog")["nodes"]
    models = {name: node for name, node in nodes.items() if name.startswith("model.ebb.")}
    assert not [name for name, model in models.items() if not model["description"]]
    kept = [name for name, model in models.items() if model["config"]["materialized"] not in ("ephemeral", "scratch")]
    assert not [name for name in kept if name not in catalogue]
    public = {name: model["columns"] for name, model in models.items() if model["access"] == "public"}
    assert "model.ebb.network_risk" in public
    for name, columns in public.items():
        described = {column for column in columns if columns[column]["description"]}
        assert described == set(catalogue[name]["columns"]), name


def test_history_survives_the_projects_own_schemas_and_aliases(consumer):
    consumer.add(
        "macros/names.sql",
        "{% macro generate_schema_name(custom, node) %}{{ node.fqn[1] }}_data{% endmacro %}"
        "{% macro generate_alias_name(custom, node) %}{{ node.package_name }}_{{ node.name }}{% endmacro %}",
    )
    consumer.dbt("run")
    counts = consumer["networks_data.ebb_network_state_counts"]
    consumer.load(17, since=6)
    consumer.dbt("run", "--full-refresh")
    old = f"from ebb_network_state_counts where month < '{month(6)}' order by all"
    pd.testing.assert_frame_equal(consumer.query(old), counts[counts.month < month(6)].reset_index(drop=True))
    assert len(consumer.query(old)) > 0
    assert list(consumer["runs_data.ebb_runs"].status) == ["complete", "complete"]


def test_models_with_the_names_of_ebbs(consumer):
    consumer.add("models/runs.sql", "select 42 as metres")
    consumer.add("models/input_events.sql", "select * from {{ ref('community_events') }}")
    consumer.configure(vars={"ebb_events": "{{ ref('retention', 'input_events') }}", "ebb_calls": None})
    assert "two resources with the database representation" in consumer.dbt("parse", succeeds=False)

    consumer.configure(models={"ebb": {"+schema": "ebb"}})
    consumer.dbt("build")
    assert list(consumer["main.runs"].metres) == [42]
    assert list(consumer["main_ebb.runs"].status) == ["complete"]
    assert len(consumer["watch_list"]) > 0
    assert {name.split(".")[0] for name in consumer.relations} == {"raw", "main", "main_ebb"}


def test_a_model_that_would_replace_one_of_ebbs_is_refused(consumer):
    consumer.add("models/input_events.sql", "select * from {{ ref('community_events') }}")
    consumer.configure(flags={"require_ref_searches_node_package_before_root": None})
    assert "Your input_events would take the place" in consumer.dbt("run", succeeds=False, warns=True)
    assert "main.network_health" not in consumer.relations


@pytest.mark.parametrize("config", [{"+materialized": "table"}, {"+full_refresh": True}])
def test_a_config_that_would_lose_history_is_refused(consumer, config):
    consumer.configure(models=config)
    assert "lose the history" in consumer.dbt("run", succeeds=False)
    assert not {"main.runs", "main.run_outputs", "main_ebb_internal.network_flows"} & consumer.relations


def test_an_ephemeral_input_is_refused(consumer):
    consumer.add("models/passing.sql", "{{ config(materialized='ephemeral') }} from {{ source('raw', 'events') }}")
    consumer.configure(vars={"ebb_events": "{{ ref('passing') }}", "ebb_calls": None})
    assert "ebb_events is an ephemeral model" in consumer.dbt("run", succeeds=False)
