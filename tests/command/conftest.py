"""One folder with every kind of history, which the tests of next month's run copy."""

import shutil

import pandas as pd
import pytest

from formats.stored import STORED_MONTHS, export, unpack
from harness import Results, ebb, score


def inputs_in(folder):
    """The last month's inputs, with every raw row and a roster."""
    settings = export(folder, STORED_MONTHS + 1)
    roster = pd.read_parquet(settings["calls"]).caller_id.drop_duplicates().sort_values().rename("subscriber_id")
    roster.to_csv(folder / "roster.csv", index=False)
    return settings | {"subscribers": folder / "roster.csv", "members": True}


@pytest.fixture
def last_month(once, tmp_path):
    """Results that began in stored format 1, with members and a dashboard, and the settings that last made them."""

    def build(folder):
        out = unpack(folder).folder
        score(out, **inputs_in(folder))
        (out / "output.txt").unlink()
        assert ebb("report", "--out", out).exit_code == 0

    shutil.copytree(once("with-history", build).folder, tmp_path, dirs_exist_ok=True)
    return Results(tmp_path / "out"), inputs_in(tmp_path)
