"""`ebb run` publishes all or nothing, whatever happens to it."""

import os
import resource
import shutil
import subprocess
import sys

import duckdb
import pytest

from ebb.command.errors import Failed
from ebb.command.publish import draft_of
from feeds import export
from harness import PROJECT, Results, ebb, run_arguments, score

SELECT = ["+network_health"]


@pytest.fixture
def published(once, tmp_path):
    """A folder with good results, and the arguments of a run that would add a month to them."""
    first = once("published", lambda folder: score(folder, select=SELECT, **export(folder, 8, only=["events"])))
    shutil.copytree(first.folder, tmp_path / "out")
    arguments = run_arguments(select=SELECT, **export(tmp_path, 9, only=["events"]))
    return Results(tmp_path / "out"), ["run", "--out", str(tmp_path / "out"), *map(str, arguments)]


def start(*arguments, **options):
    environment = os.environ | {"PYTHONPATH": str(PROJECT / "python"), "PYTHONUNBUFFERED": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen([sys.executable, *arguments], env=environment, text=True, **pipes, **options)


def months(results):
    return results["network_health"].score_month.nunique()


def test_a_run_killed_at_any_point_leaves_the_last_good_tables_and_blocks_no_other(published):
    results, arguments = published
    before = results.database.read_bytes()
    for point in ("Running with dbt", "event_months", "network_flows", "main.network_health"):
        with start("-m", "ebb", *arguments, "--verbose") as run:
            assert any(point in line for line in run.stdout)
            if point == "Running with dbt":
                second = ebb(*arguments)
                assert (second.exit_code, "Another run is writing" in second.output) == (3, True)
            run.kill()
        assert results.database.read_bytes() == before
    assert ebb(*arguments).exit_code == 0
    assert months(results) == 9
    assert not list(results.folder.glob(".work/ebb.duckdb*"))


def test_a_reader_neither_blocks_a_run_nor_sees_it(published):
    results, arguments = published
    reader = f"""import duckdb
connection = duckdb.connect({str(results.database)!r}, read_only=True)
print("open")
input()
print(connection.sql("select count(distinct score_month) from network_health").fetchall()[0][0])"""
    with start("-c", reader) as process:
        assert process.stdout.readline() == "open\n"
        assert ebb(*arguments).exit_code == 0
        assert process.communicate("\n")[0] == "8\n"
    assert months(results) == 9


@pytest.mark.parametrize("spare_bytes", [-1_000_000, 0])
def test_a_full_disk_leaves_the_last_good_tables(published, spare_bytes):
    results, arguments = published
    before = results.database.read_bytes()
    room = len(before) + spare_bytes
    with start(
        "-m", "ebb", *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    ) as run:
        output = run.communicate()[0]
    assert run.returncode == 1
    assert "File too large" in output
    assert "Traceback" not in output
    assert results.database.read_bytes() == before


def test_a_users_own_table_survives_a_refresh_even_if_it_is_only_in_the_log(published):
    results, arguments = published
    with duckdb.connect(results.database) as connection:
        connection.execute("pragma disable_checkpoint_on_shutdown; create table notes as select 'called' as note")
    assert (results.folder / "ebb.duckdb.wal").exists()
    assert ebb(*arguments).exit_code == 0
    assert list(results["notes"].note) == ["called"]
    assert months(results) == 9


def test_a_table_that_is_written_during_a_run_is_not_replaced(tmp_path):
    def write_meanwhile():
        with draft_of(tmp_path, removes_people=False), duckdb.connect(tmp_path / "ebb.duckdb") as connection:
            connection.execute("create table notes as select 'called' as note")

    with pytest.raises(Failed, match="Something else wrote"):
        write_meanwhile()
    assert list(Results(tmp_path)["notes"].note) == ["called"]
