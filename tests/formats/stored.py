"""An output folder of stored format 1, and the exports that its owner would go on with."""

import tarfile
from pathlib import Path

import pandas as pd

from feeds import month
from harness import Results

ARCHIVE = Path(__file__).with_name("format_1.tar.xz")
STORED_MONTHS = 12


def unpack(folder):
    """The results of two monthly runs on events, calls and a churn list, in `folder / "out"`."""
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(folder)
    return Results(folder / "out")


def export(folder, now, events_since=0, calls_since=0):
    """The settings for a run on the first day of month `now`, from the rows that unpack() left in the folder."""
    settings = {name: folder / f"{name}.parquet" for name in ("events", "calls", "churn")}
    for name, since in {"events": events_since, "calls": calls_since}.items():
        rows = pd.read_parquet(folder / f"all_{name}.parquet")
        kept = rows[(rows.arrived <= now) & (now < rows.withdrawn) & (rows.occurred_at >= month(since))]
        kept.drop(columns=["arrived", "withdrawn"]).to_parquet(settings[name])
    churn = pd.read_parquet(folder / "all_churn.parquet")
    churn[churn.churned_at < month(now).date()].to_parquet(settings["churn"])
    return settings | {"as_of": f"{month(now):%Y-%m-%d}", "min_mau": 10}
