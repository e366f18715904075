"""`ebb run --spark` on two executors. One story serves most tests, because every run takes minutes:

a first run stores the counts; a second breaks off while it rewrites them; old rows expire; and the third run
refreshes everything, though it loses an executor in the middle of the diffusion.
"""

import os
import signal
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from types import SimpleNamespace

import pandas as pd
import pytest
from pyspark.sql import SparkSession

from engines import spark_cluster
from engines.comparison import assert_same_as_duckdb, assert_same_table
from engines.small_inputs import SETTINGS, as_parquet, small_inputs
from engines.untidy_text import assert_read_as_on_duckdb
from harness import Results, dbt, ebb, run_arguments, score

INTERNAL = "ebb_ebb_internal"
OLDEST_KEPT = {"events": "2025-04-01", "calls": "2025-07-01"}


def on_spark(out, **settings):
    configuration = spark_cluster.SETTINGS | spark_cluster.FOR_SMALL_INPUTS
    options = [f"--spark-conf={name}={value}" for name, value in configuration.items()]
    return ebb("run", "--out", out, "--spark", spark_cluster.MASTER, *options, *run_arguments(**settings))


def score_on_spark(out, **settings):
    outcome = on_spark(out, **settings)
    assert outcome.exit_code == 0, outcome.output
    return Results(out)


def export_feeds(folder, since, until):
    """Writes each feed as a file for each year, and gives the globs."""
    for name in ("events", "calls"):
        rows = small_inputs()[name]
        rows = rows[rows.occurred_at.between(since.get(name, "2000"), until, inclusive="left")]
        for old in folder.glob(f"{name}-*"):
            old.unlink()
        for year, part in rows.groupby(rows.occurred_at.dt.year):
            part.to_parquet(folder / f"{name}-{year}.parquet", index=False)
    return {name: folder / f"{name}-*.parquet" for name in ("events", "calls")}


def load_untidy_lists(spark):
    """The churn list and roster as tables of text, which must be read as the tidy files are."""
    churn, roster = small_inputs()["churn"], small_inputs()["subscribers"]
    churn = churn.assign(churned_at=pd.to_datetime(churn.churned_at).dt.strftime("%d/%m/%Y %H:%M"))
    padded = roster.subscriber_id.map(lambda name: f"\t{unicodedata.normalize('NFD', name)}\u00a0")
    roster = roster.assign(subscriber_id=padded, value=roster.value.map(repr), is_target=roster.is_target.map(str))
    spark.sql("create schema crm")
    for name, rows in {"churn": churn, "subscribers": roster}.items():
        spark.createDataFrame(rows.to_numpy().tolist(), list(rows)).write.saveAsTable(f"crm.{name}")
    return {"churn": "crm.churn", "subscribers": "crm.subscribers"}


def break_off_a_refresh(spark):
    """Leaves what a run would that was killed between putting the old counts aside and the new ones in their place."""
    flows = f"{INTERNAL}.call_flows"
    spark.sql(f"alter table {flows} rename to {flows}__backup")


def kill_during_diffusion(executor, out, run_is_over):
    tenth_step = out / "spark" / f"{INTERNAL}.db" / "_checkpoints_diffusion_sweep" / "10"
    while not run_is_over.wait(0.05):
        if tenth_step.exists():
            os.kill(executor, signal.SIGKILL)
            return True
    return False


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spark")
    out, files = folder / "out", as_parquet(small_inputs(), folder)
    (out / "spark").mkdir(parents=True)
    (out / "spark" / "schema.txt").write_text("ebb")
    with spark_cluster.own_jvm(), ThreadPoolExecutor() as pool:
        first = files | export_feeds(folder, {}, "2025-12-01") | SETTINGS | {"as_of": "2025-12-01"}
        score_on_spark(out, select=["+network_flows", "+member_flows", "+call_flows"], **first)
        spark = SparkSession.builder.getOrCreate()
        break_off_a_refresh(spark)

        inputs = files | export_feeds(folder, OLDEST_KEPT, "2100") | load_untidy_lists(spark) | SETTINGS
        executors, run_is_over = spark_cluster.executor_ids(spark), Event()
        killing = pool.submit(kill_during_diffusion, min(executors), out, run_is_over)
        try:
            results = score_on_spark(out, **inputs)
        finally:
            run_is_over.set()
        yield SimpleNamespace(
            spark=spark, results=results, files=files, inputs=inputs, executors=executors, killed=killing.result()
        )


def test_the_public_tables_equal_those_of_one_run_on_duckdb(story, on_duckdb):
    assert story.results.computed_relations == on_duckdb.computed_relations
    assert_same_as_duckdb(story.results, on_duckdb)


def test_one_of_two_executors_was_lost_on_the_way(story):
    assert len(story.executors) == 2
    assert story.killed
    assert story.executors - spark_cluster.executor_ids(story.spark) == {min(story.executors)}


def test_only_recent_months_were_counted_again_and_nothing_is_left_behind(story):
    assert [plan.first_index for plan in story.spark.table(f"{INTERNAL}.feed_plan").collect()] == [2025 * 12 + 11] * 2
    warehouse = story.results.folder / "spark"
    assert not [*warehouse.glob("*/*__backup"), *warehouse.glob("*/_checkpoints*"), *warehouse.glob("*/event_rows")]


def test_the_run_log_has_both_runs_and_every_public_table(story):
    runs = story.results.query("from runs order by started_at")
    assert list(runs.status) == ["partial", "complete"]
    logged = story.results["run_outputs"].query("run_id == @runs.run_id[1]").set_index("relation").row_count
    assert set(logged.index) >= set(story.results.computed_relations)
    assert logged["subscriber_risk"] == len(story.results["subscriber_risk"])


def test_report_explain_and_export_read_the_results(story, on_duckdb, tmp_path):
    out, subscriber = story.results.folder, on_duckdb["subscriber_risk"].subscriber_id.iloc[-1]
    assert ebb("report", "--out", out).exit_code == 0
    here, there = (ebb("explain", "subscriber", subscriber, "--out", folder) for folder in (out, on_duckdb.folder))
    assert (here.exit_code, here.output) == (0, there.output)
    assert ebb("export", "network_transitions", tmp_path / "moves.parquet", "--out", out).exit_code == 0
    exported = pd.read_parquet(tmp_path / "moves.parquet")
    assert_same_table("network_transitions", exported, on_duckdb["network_transitions"])


def test_neither_engine_writes_over_the_history_of_the_other(story, on_duckdb):
    assert "a run on Spark" in ebb("run", "--out", story.results.folder, *run_arguments(**story.files)).output
    assert "a run on DuckDB" in on_spark(on_duckdb.folder, **story.files).output


@pytest.mark.parametrize(
    ("name", "message"),
    [("churn.csv", "on Spark an input is a .parquet file"), ("x*.parquet", "no file has that name")],
)
def test_a_file_that_cannot_be_read_is_refused(story, name, message):
    inputs = story.inputs | {"churn": story.results.folder / name}
    assert message in on_spark(story.results.folder, select=["list_rows"], **inputs).output


def plain_dbt(story, *arguments, **settings):
    """The example profile's target, which finds the story's session open."""
    return dbt(story.results.folder.parent, *arguments, "--target", "spark", **settings)


def test_seeds_keep_their_text_and_unit_tests_pass(story):
    assert plain_dbt(story, "seed", **story.inputs).success
    events = story.spark.table(f"{INTERNAL}.worked_example_events").orderBy("occurred_at").first()
    assert (events.network_id, events.user_id, events.target_type) == ("0042", "01", None)
    tested = plain_dbt(story, "test", "--select", "resource_type:unit_test", "subscriber_risk", **story.inputs)
    assert {result.status for result in tested.result if result.node.resource_type != "operation"} == {"pass"}


def test_text_is_read_as_on_duckdb_and_never_raises(story, tmp_path):
    assert_read_as_on_duckdb(partial(plain_dbt, story), tmp_path)


def test_targets_get_the_energies_that_they_get_on_duckdb(story, tmp_path):
    """This one comes last, as it replaces some of the story's tables."""
    targeted = {"targets": "roster", "diffusion_steps": 1}
    expected = score(tmp_path, select=["+subscriber_energy"], **story.files, **SETTINGS, **targeted)
    changed = ["run_settings", "diffusion_depth", "subscriber_outcomes+,+subscriber_energy"]
    one_half = {name: value for name, value in story.inputs.items() if name not in ("events", "networks")}
    actual = score_on_spark(story.results.folder, select=changed, **one_half, **targeted)
    assert_same_table("subscriber_energy", actual["subscriber_energy"], expected["subscriber_energy"])
    assert story.spark.table(f"{INTERNAL}.target_neighbourhoods").count() == len(expected["target_neighbourhoods"])
