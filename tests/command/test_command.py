"""The command's arguments, and what it takes from its surroundings: paths, variables and other databases."""

import contextlib
import os
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from ebb.command.scoring import suggest
from ebb.command.settings import gather
from feeds import export
from harness import Results, ebb


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        (["demo", "--out", "why?"], 1, "question mark"),
        (["run"], 2, "Give --events, --calls or both"),
        (["run", "--events", "x.csv", "--set", "min_mau"], 2, "Write NAME=VALUE"),
        (["run", "--events", "x.csv", "--set", "events_columns={a: [}"], 2, "not valid YAML"),
    ],
)
def test_mistakes_have_a_message_and_an_exit_code(tmp_path, arguments, exit_code, message):
    outcome = ebb(arguments[0], "--out", tmp_path, *arguments[1:])
    assert outcome.exit_code == exit_code
    assert message in outcome.output


@pytest.mark.parametrize("place", ["e.csv", "x [1]/e.csv", "*.csv", "book.xlsx#Sheet", "exports/missing.csv", "./none"])
def test_a_relative_place_is_taken_from_the_current_folder(tmp_path, place):
    (tmp_path / "e.csv").touch()
    with contextlib.chdir(tmp_path):
        assert gather(None, (), {"churn": place}) == {"ebb_churn": str(tmp_path / place)}


@pytest.mark.parametrize("place", ["s3://bucket/a b/*.csv", "https://example.com//e.csv?a=1", "wh.main.log", "none"])
def test_other_places_pass_untouched(place):
    assert gather(None, (), {"churn": place}) == {"ebb_churn": place}


def test_a_folder_elsewhere_is_suggested_by_its_full_path(tmp_path, capsys):
    """On Windows, no relative path leads to another drive."""
    with contextlib.chdir(tmp_path):
        suggest(tmp_path / "my results", "ebb report")
        suggest(Path("/elsewhere/out"), "ebb report")
    assert capsys.readouterr().out == "Next:  ebb report --out 'my results'\nNext:  ebb report --out /elsewhere/out\n"


def test_odd_names_and_another_projects_variables_change_nothing(tmp_path, monkeypatch):
    folder = tmp_path / "it's {{ here }} [1]"
    folder.mkdir()
    rows = pd.read_parquet(export(tmp_path, 5, only=["events"])["events"]).rename(columns={"user_id": "who"})
    first = rows.network_id.min()
    for file, part in {"my-wh": rows[rows.network_id == first], "ebb": rows[rows.network_id != first]}.items():
        with duckdb.connect(tmp_path / f"{file}.duckdb") as connection:
            connection.from_df(part).to_table("log")
    (folder / "names.csv").write_text(f"network_id,name\n{first},Garden\n")
    (folder / "ebb.yml").write_text(
        "ebb_events: [my-wh.main.log, ebb.main.log]\nebb_networks: 'nam*.csv'\n"
        "ebb_events_columns: {user_id: who}\nebb_min_mau: 7\nebb_as_of: 2024-11-01\n"
    )
    (tmp_path / ".env").write_text("DBT_ENGINE_EMPTY=true\nDBT_TARGET=prod\nEBB_MEMORY_LIMIT=nonsense\n")
    for name, value in {"DBT_EMPTY": "true", "DBT_PROFILE": "other", "DBT_SEND_ANONYMOUS_USAGE_STATS": "true"}.items():
        monkeypatch.setenv(name, value)
    environment = dict(os.environ)

    with contextlib.chdir(folder):
        run = ["run", "--settings", "ebb.yml", "--set", "min_mau=5", "--out", "client #2"]
        outcome = ebb(*run, "--attach", "../my-wh.duckdb", "--attach", "../ebb.duckdb", "--select", "+network_risk")
    assert outcome.exit_code == 0, outcome.output
    assert dict(os.environ) == environment
    assert not list(folder.rglob(".user.yml")), "dbt writes this cookie when it tracks usage"

    results = Results(folder / "client #2")
    assert results["run_settings"].min_mau.item() == 5
    assert results["network_risk"].score_month.max() == pd.Timestamp("2024-11-01")
    assert set(results["network_risk"].network_id) == set(rows.network_id[rows.occurred_at < "2024-11-01"])
    assert set(results["network_risk"].name.dropna()) >= {"Garden"}
    assert results.query(
        "select tags['storage_version'] as v from duckdb_databases() where path is not null"
    ).v.item() == ("v1.0.0+")
