"""What the command prints and exports, and how it fails."""

import contextlib
import csv
import gzip
import shutil
import subprocess
import sys

import duckdb
import pandas as pd
import pytest

from feeds import export
from harness import PROJECT, Results, ebb, refusal


def test_the_demo_ends_with_the_weakest_networks_and_the_highest_energies(demo):
    latest = "score_month = '2026-01-01'"
    weakest = demo.query(f"from network_risk where {latest} order by churn_probability desc limit 1").iloc[0]
    top = demo.query(f"""from subscriber_energy where {latest} and model = 'ssa_clique' and is_ranked
        order by energy desc, subscriber_id limit 1""").iloc[0]
    assert weakest.network_id in demo.output.split("Weakest networks")[1].splitlines()[3]
    assert weakest.reason in demo.output
    assert top.subscriber_id in demo.output.split("Highest-energy subscribers")[1].splitlines()[3]
    assert "synthetic" in demo.output
    assert "\x1b" not in demo.output
    assert "START" not in demo.output


def test_explain_gives_the_risk_its_reason_and_what_lies_behind(demo):
    network = demo.query("from network_levers join network_risk using (network_id, score_month) order by all").iloc[0]
    output = ebb("explain", "network", network.network_id, "--out", demo.folder).output
    for expected in (f"{network.churn_probability:.0%} chance", network.reason, f"{network.from_state} to"):
        assert expected in output

    subscriber = demo.query("""from subscriber_influences join subscriber_risk using (subscriber_id, score_month)
        where score_month = '2026-01-01' order by all""").iloc[0]
    output = ebb("explain", "subscriber", subscriber.subscriber_id, "--out", demo.folder).output
    for expected in (f"Rank {subscriber.contact_rank}: contact them", subscriber.reason, subscriber.churner_id):
        assert expected in output


def test_explain_does_not_start_dbt(demo):
    check = "import sys; from ebb.command.main import main; main(sys.argv[1:], standalone_mode=False); "
    check += "assert not {'dbt', 'numba', 'sklearn'} & set(sys.modules)"
    arguments = ["explain", "network", "network-00001", "--out", demo.folder]
    subprocess.run([sys.executable, "-c", check, *arguments], cwd=PROJECT / "python", check=True)


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        (["explain", "network", "network-0001'"], 4, "most similar ids: 'network-00001'"),
        (["export", "network_flows", "x.csv"], 4, "network_risk"),
        (["export", "network_risk", "x.xlsx"], 2, "must end in .csv or .parquet"),
        (["export", "network_risk", "no/such/folder.csv"], 1, "no/such/folder.csv"),
        (["run"], 2, "Give --events, --calls or both"),
        (["run", "--events", "x.csv", "--set", "min_mau"], 2, "Write NAME=VALUE"),
        (["run", "--events", "x.csv", "--set", "events_columns={a: [}"], 2, "not valid YAML"),
    ],
)
def test_mistakes_have_a_message_and_an_exit_code(demo, arguments, exit_code, message):
    outcome = ebb(*arguments, "--out", demo.folder)
    assert outcome.exit_code == exit_code
    assert message in outcome.output


@pytest.mark.parametrize(
    ("last_line", "cause"),
    [
        ("n,u,2024-01-31,post\r\n", "e.csv.gz cannot be read: it probably mixes CRLF"),
        ("\u20ac,u,2024-01-31,post\n", "as UTF-8"),
    ],
)
def test_a_file_that_duckdb_stops_at_is_explained(tmp_path, last_line, cause):
    text = "network_id,user_id,occurred_at,event_type\n" + "n,u,2024-01-31,post\n" * 50 + last_line * 50
    (tmp_path / "e.csv.gz").write_bytes(gzip.compress(text.encode("cp1252")))
    assert cause in refusal(tmp_path, events=tmp_path / "e.csv.gz", events_encoding="latin-1")


def test_reading_a_folder_without_results_says_how_to_make_some(tmp_path):
    outcome = ebb("report", "--out", tmp_path)
    assert (outcome.exit_code, "ebb demo" in outcome.output) == (4, True)


def test_export_keeps_formulas_as_text_in_csv_and_everything_exact_in_parquet(tmp_path):
    names = ["=SUM(A1)", "+38640", "-1+2", "@x", " =1", "\tx", 'a "b", c', "007", "x=1"]
    table = pd.DataFrame({"n": range(-9, 0), "name": names})
    with duckdb.connect(tmp_path / "ebb.duckdb") as connection:
        connection.from_df(table).to_table("network_risk")
    for file in ("list.csv", "list.parquet"):
        assert ebb("export", "network_risk", tmp_path / file, "--out", tmp_path).exit_code == 0
    with (tmp_path / "list.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["'" + name for name in names[:6]] + names[6:]
    assert rows[0]["n"] == "-9"
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "list.parquet"), table)


def test_a_settings_file_relative_paths_and_an_attached_table_work_from_an_oddly_named_folder(tmp_path):
    folder = tmp_path / "it's {{ here }}"
    folder.mkdir()
    rows = pd.read_parquet(export(tmp_path, 5, only=["events"])["events"])
    with duckdb.connect(tmp_path / "warehouse.duckdb") as connection:
        connection.from_df(rows.rename(columns={"user_id": "who"})).to_table("log")
    shutil.move(tmp_path / "warehouse.duckdb", folder)
    network = rows.network_id.min()
    (folder / "names.csv").write_text(f"network_id,name\n{network},[bold]\x1b[2J\n")
    (folder / "ebb.yml").write_text(
        "ebb_events: warehouse.main.log\nebb_networks: names.csv\nebb_events_columns: {user_id: who}\nebb_min_mau: 7\n"
    )
    with contextlib.chdir(folder):
        run = ["run", "--settings", "ebb.yml", "--attach", "warehouse.duckdb", "--set", "min_mau=5"]
        outcome = ebb(*run, "--select", "+network_risk")
        assert outcome.exit_code == 0, outcome.output
        assert "([bold]\N{REPLACEMENT CHARACTER}[2J)" in ebb("explain", "network", network).output
    assert Results(folder / "ebb-output")["run_settings"].min_mau.item() == 5
