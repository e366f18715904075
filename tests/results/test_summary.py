"""What a run ends with."""

import os
import subprocess
import sys

import duckdb
import pytest

from ebb.command.summary import print_summary
from results.cases import LARGE, case, latest

SUMMARY = "import sys, pathlib, ebb.command.summary as summary; summary.print_summary(pathlib.Path(sys.argv[1]))"


def first_row(output, title):
    return output.split(title)[1].splitlines()[2]


def test_the_demo_ends_with_the_head_of_each_list(demo):
    for title, table, rank, key in [
        ("Watch list", "network_risk", "watch_rank", "network_id"),
        ("Members,", "member_risk", "contact_rank", "coalesce(user_name, user_id)"),
        ("Contact list", "contact_list", "contact_rank", "subscriber_id"),
    ]:
        first = latest(demo, f"(select *, {key} as shown from {table})", rank).iloc[0]
        assert first_row(demo.output, title).startswith(first.shown)
        assert first.reason in demo.output
    assert demo.output.count("How far to trust this") == 3
    assert "synthetic" in demo.output
    for unwanted in ("\x1b", "START", "--members"):
        assert unwanted not in demo.output


def test_value_at_risk_orders_the_accounts_and_is_totalled(once):
    run = case(once, "business")
    live = latest(run, "network_risk", "value_at_risk desc").query("status == 'scored' and not has_given_notice")
    assert f"{live.value_at_risk.sum():,.0f} at risk, of a value of {live.value.sum():,.0f} in" in run.output
    assert first_row(run.output, "Watch list").startswith(live.network_id.iloc[0])
    assert "1 gave notice" in run.output
    assert "floor" not in run.output


def test_a_cut_list_says_so_and_keeps_the_worst(once):
    output = case(once, "decline").output
    assert first_row(output, "Newly under the floor: 7, the steepest 5 shown").split() == ["fell", "to", "3", "27", "3"]


def test_one_network_without_members_mentions_them(once):
    assert "--members" in case(once, "first_month").output
    assert "--members" not in case(once, "decline").output


def test_an_id_that_the_pipe_cannot_encode_is_escaped(once):
    run = case(once, "decline")
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", SUMMARY, run.folder], env=environment, capture_output=True, check=True)
    assert LARGE.encode("cp1252", "backslashreplace") in done.stdout


def test_a_closed_pipe_is_no_failure(once):
    reader, writer = os.pipe()
    os.close(reader)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", SUMMARY, case(once, "decline").folder]
    done = subprocess.run(command, env=environment, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("sql", ["", "create table network_risk as select 1 as watch_rank"])
def test_results_that_cannot_be_read_do_not_fail_the_run(tmp_path, capsys, sql):
    with duckdb.connect(tmp_path / "ebb.duckdb") as connection:
        connection.execute(sql)
    print_summary(tmp_path)
    assert ("could not be read" in capsys.readouterr().out) == bool(sql)
