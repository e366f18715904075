"""Whole runs that many tests read. Each is made once, however many workers ask for it."""

import os

import pytest
from filelock import FileLock

from harness import Results, score
from public_data import public_file

THIN_GRAPH = {"graph_months": 3, "min_edge_events": 1, "require_reciprocal": False}
PUBLIC_RUNS = {
    "apache": {"events": "communities/apache.parquet", "networks": "communities/apache_networks.csv"},
    "dao": {"events": "communities/dao.parquet"},
    "gitter": {"events": "communities/gitter.parquet"},
    "slack_channels": {"events": "communities/slack_channels.parquet"},
    "slack_workspace": {"events": "communities/slack_workspace.parquet"},
    "zulip": {"events": "communities/zulip.parquet"},
    "nodobo": {"calls": "calls/nodobo.parquet"},
    "mathoverflow": {"calls": "calls/mathoverflow.parquet"},
}


def pytest_collection_modifyitems(items):
    for item in items:
        if "public_run" in item.fixturenames:
            item.add_marker("public")


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """once(name, build) calls build(folder) when the name is first asked for, and gives its Results."""
    root = tmp_path_factory.getbasetemp()
    shared = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root

    def results(name, build):
        folder = shared / f"run-{name}"
        with FileLock(shared / f"{name}.lock"):
            if not (folder / "done").exists():
                folder.mkdir(exist_ok=True)
                build(folder)
                (folder / "done").touch()
        return Results(folder)

    return results


@pytest.fixture(scope="session")
def demo(once):
    return once("demo", lambda folder: score(folder, "demo"))


@pytest.fixture(scope="session")
def public_run(once):
    """public_run(name) gives the results for one public data set, at the settings that suit its size."""

    def results(name):
        inputs = {role: public_file(path) for role, path in PUBLIC_RUNS[name].items()}
        settings = {"mathoverflow": THIN_GRAPH, "slack_workspace": {"members": True}}.get(name, {})
        return once(name, lambda folder: score(folder, min_mau=10, **inputs, **settings))

    return results
