"""What ebb adds to the graph of a project that installs it. integration_tests builds that project."""

import subprocess
import sys
from pathlib import Path

import networkx
import pytest

from harness import PROJECT
from integration_tests.consumer import Consumer


@pytest.fixture(scope="module")
def consumer(tmp_path_factory):
    return Consumer(tmp_path_factory.mktemp("package"))


@pytest.fixture(scope="module")
def parents(consumer):
    consumer.dbt("parse")
    return consumer.artifact("manifest")["parent_map"]


def test_ebb_stands_between_the_projects_inputs_and_its_own_models(parents):
    graph = networkx.DiGraph(parents)
    assert networkx.has_path(graph, "model.ebb.network_risk", "model.retention.community_events")
    assert networkx.has_path(graph, "model.ebb.subscriber_risk", "source.retention.raw.calls")
    assert "model.ebb.network_risk" in parents["model.retention.watch_list"]


def test_demo_models_seeds_and_unit_tests_stay_out(parents):
    assert not [node for node in parents if node.startswith(("seed.", "unit_test.", "model.ebb.demo_"))]


def test_a_misspelt_var_is_refused(consumer):
    assert "ebb_min_mua is not a setting" in consumer.dbt("run", "--vars", "ebb_min_mua: 10", succeeds=False)


OTHER_ADAPTER = """
from pathlib import Path
from dbt.adapters.base import AdapterPlugin
from dbt.adapters.duckdb import DuckDBAdapter, DuckDBConnectionManager, DuckDBCredentials

class Credentials(DuckDBCredentials):
    type = property(lambda self: "other")

class Connections(DuckDBConnectionManager):
    TYPE = "other"

class OtherAdapter(DuckDBAdapter):
    ConnectionManager = Connections

Plugin = AdapterPlugin(OtherAdapter, Credentials, str(Path(__file__).parent))
"""


def test_another_adapter_is_refused_while_dbt_parses(tmp_path):
    plugin = tmp_path / "dbt" / "adapters" / "other"
    plugin.mkdir(parents=True)
    (plugin / "__init__.py").write_text(OTHER_ADAPTER)
    (plugin / "__version__.py").write_text("version = '1.0.0'")
    (plugin / "dbt_project.yml").write_text("name: dbt_other")
    (tmp_path / "profiles.yml").write_text("ebb: {target: dev, outputs: {dev: {type: other}}}")
    places = ["--profiles-dir", tmp_path, "--target-path", tmp_path, "--log-path", tmp_path]
    command = [Path(sys.executable).with_name("dbt"), "parse", *places, "--vars", "ebb_events: raw.events"]
    done = subprocess.run(command, cwd=PROJECT, env={"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True)
    assert "The adapter other is not supported. Use a target whose type is duckdb, postgres or ebbspark" in done.stdout
