"""`ebb export`, and text that is safe in a spreadsheet."""

import csv
import random
import re

import duckdb
import pandas as pd
import pytest

from ebb.results.spreadsheets import safe_text
from harness import ebb
from results.cases import case, latest

WRITTEN = {
    **{text: f"'{text}" for text in ("=SUM(A1)", "-1+2", "@x", " =1", "\tx", "+1+2", "+15550100199+A1", "+A1234567")},
    **{text: text for text in ('a "b", c', "007", "x=1", "07700 900123", "+447700900123")},
    "+1-555-010-0199": "+15550100199",
    "+1 (555) 010.0199": "+15550100199",
    "+44 (0)20 7946 0000": "+442079460000",
}


def exported(folder, table, file, *options):
    outcome = ebb("export", table, file, "--out", folder, *options)
    assert outcome.exit_code == 0, outcome.output
    if file.suffix == ".parquet":
        return pd.read_parquet(file)
    with file.open(encoding="utf-8", newline="") as lines:
        return pd.DataFrame(csv.DictReader(lines))


def stored(folder, texts):
    table = pd.DataFrame({"n": range(-len(texts), 0), "name": texts})
    with duckdb.connect(folder / "ebb.duckdb") as connection:
        connection.from_df(table).to_table("names")
    return table


def test_csv_keeps_formulas_as_text_and_phone_numbers_fit_to_dial_and_parquet_is_exact(tmp_path):
    table = stored(tmp_path, list(WRITTEN))
    rows = exported(tmp_path, "names", tmp_path / "list.csv")
    assert list(rows.name) == list(WRITTEN.values())
    assert list(rows.n) == list(map(str, table.n))
    pd.testing.assert_frame_equal(exported(tmp_path, "names", tmp_path / "list.parquet"), table)


def test_the_dashboard_and_the_export_write_any_text_alike_and_never_as_a_formula(tmp_path):
    rng = random.Random(1)
    texts = [
        rng.choice("+++=-@ \n1") + "".join(rng.choices("0123456789" * 3 + " ()-.+=A\n", k=10)) for _ in range(2000)
    ]
    stored(tmp_path, texts)
    written = list(exported(tmp_path, "names", tmp_path / "list.csv").name)
    assert written == list(map(safe_text, texts))
    unguarded = [text for text in written if text.lstrip().startswith(("=", "+", "-", "@"))]
    assert unguarded
    assert all(re.fullmatch(r"\+\d+", text) for text in unguarded)


def test_the_contact_list_holds_those_to_contact_in_order(once, tmp_path):
    run = case(once, "business")
    wanted = latest(run, "subscriber_risk", "contact_rank").query("should_contact").subscriber_id
    assert len(wanted) > 10
    assert list(exported(run.folder, "contact_list", tmp_path / "list.csv").subscriber_id) == list(wanted)


@pytest.mark.parametrize(("table", "rank"), [("member_risk", "contact_rank"), ("network_risk", "watch_rank")])
def test_latest_gives_the_most_urgent_first(demo, tmp_path, table, rank):
    rows = exported(demo.folder, table, tmp_path / "list.parquet", "--latest")
    pd.testing.assert_series_equal(rows[rank], latest(demo, table, rank)[rank], check_dtype=False)


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        (["network_flows", "x.csv"], 4, "network_risk"),
        (["network_risk", "x.txt"], 2, "must end in .csv or .parquet"),
        (["network_risk", "no/such/folder.csv"], 1, "no/such/folder.csv"),
        (["runs", "x.csv", "--latest"], 2, "has no score_month"),
    ],
)
def test_mistakes_have_a_message_and_an_exit_code(demo, arguments, exit_code, message):
    outcome = ebb("export", *arguments, "--out", demo.folder)
    assert (outcome.exit_code, message in outcome.output) == (exit_code, True)
