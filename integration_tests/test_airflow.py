"""Runs the example DAG in a real Airflow. `make test-airflow` installs one, and names its command in $AIRFLOW."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml

from feeds import export, month
from harness import PROJECT, Results


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / 'Ana\'s "data" $HOME; `id`'
    folder.mkdir()
    settings = {"ebb_events": "events.parquet", "ebb_calls": "calls.parquet", "ebb_customers": "everyone"}
    (folder / "settings.yml").write_text(yaml.safe_dump(settings))
    return folder


@pytest.fixture
def run_dag(tmp_path, folder):
    """run_dag(day) runs the DAG for a logical date. `dags test` starts no server."""
    environment = {
        "PATH": os.environ["PATH"],
        "AIRFLOW_HOME": str(tmp_path / "airflow"),
        "AIRFLOW__CORE__DAGS_FOLDER": str(PROJECT / "examples" / "airflow"),
        "AIRFLOW__CORE__LOAD_EXAMPLES": "false",
        "AIRFLOW__CORE__DEFAULT_TASK_RETRY_DELAY": "0",
        "AIRFLOW__API__HOST": "127.0.0.1",
        "AIRFLOW__METRICS__OTEL_ON": "false",
        "AIRFLOW__METRICS__STATSD_ON": "false",
        "AIRFLOW__TRACES__OTEL_ON": "false",
        "AIRFLOW_VAR_EBB_FOLDER": str(folder),
    }

    def airflow(*arguments, **variables):
        command = [os.environ["AIRFLOW"], *arguments]
        return subprocess.run(command, env=environment | variables, stdout=subprocess.PIPE, text=True)

    airflow("db", "migrate").check_returncode()
    return lambda day, ebb: airflow("dags", "test", "ebb_monthly", day, AIRFLOW_VAR_EBB_COMMAND=str(ebb))


def test_a_late_run_a_retry_and_a_refusal(run_dag, folder, tmp_path):
    ebb, results = Path(sys.executable).with_name("ebb"), Results(folder / "ebb-output")

    # November's run is so late that the export already holds December.
    inputs = export(folder, 18)
    late = run_dag("2025-11-03T06:00:00+00:00", ebb)
    assert late.returncode == 0, late.stdout
    for file in (inputs["events"], inputs["calls"]):
        pd.read_parquet(file, filters=[("occurred_at", "<", month(16))]).to_parquet(tmp_path / file.name)
    # As bare an environment as the DAG's: a variable that picks BLAS's routines can change a fit's last bit.
    on_time = [ebb, "run", "--settings", folder / "settings.yml", "--as-of", "2025-11-01"]
    subprocess.run(on_time, cwd=tmp_path, env={}, check=True)
    expected = Results(tmp_path / "ebb-output")
    for relation in ("network_risk", "subscriber_risk"):
        assert results[relation].score_month.max() == month(16)
        pd.testing.assert_frame_equal(results[relation], expected[relation], check_exact=True)
    assert "November 2025" in (results.folder / "report.html").read_text()

    # December's first attempt is lost just after it has published.
    flaky = folder / "flaky ebb"
    flaky.write_text(f'#!/bin/sh\n{shlex.quote(str(ebb))} "$@" && ! mkdir tried\n')
    flaky.chmod(0o755)
    retried = run_dag("2025-12-03T06:00:00+00:00", flaky)
    assert retried.returncode == 0, retried.stdout
    assert list(results.query("from runs order by started_at").events_as_of) == [month(16), month(17), month(17)]
    assert not results["network_risk_published"].duplicated(["network_id", "score_month"]).any()
    assert results["network_risk"].score_month.max() == month(17)

    published = results.database.read_bytes()
    inputs["events"].unlink()
    refused = run_dag("2026-01-03T06:00:00+00:00", ebb)
    assert refused.returncode != 0
    assert "no file has that name" in refused.stdout
    assert results.database.read_bytes() == published
