"""Makes format_1.tar.xz: an output folder that ebb wrote in stored format 1, and the synthetic rows behind it.

The archive stands for what users hold, so it is never made by today's code. To make it again, install commit 43ec2b2
under Python 3.11, and name its command:

    PYTHONPATH=tests python tests/formats/make_format_1.py OLD_VIRTUALENV/bin/ebb
"""

import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import duckdb

from feeds import feeds, month
from formats.stored import ARCHIVE, STORED_MONTHS, export
from harness import run_arguments


def main(old_ebb):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The rows travel with the folder, so the test does not depend on the simulation staying as it was.
        events, calls = (rows[rows.occurred_at < month(STORED_MONTHS + 1)] for rows in feeds().values())
        events = events[events.network_id.isin(sorted(set(events.network_id))[:5])]
        last_calls = calls.groupby("caller_id").occurred_at.max().rename_axis("subscriber_id")
        churn = last_calls[last_calls < month(STORED_MONTHS - 1)].dt.date.rename("churned_at").reset_index()
        for table, rows in {"events": events, "calls": calls, "churn": churn}.items():
            duckdb.from_df(rows).order("all").to_parquet(str(folder / f"all_{table}.parquet"), compression="zstd")
        for now in (STORED_MONTHS - 1, STORED_MONTHS):
            arguments = run_arguments(**export(folder, now))
            subprocess.run([old_ebb, "run", "--out", folder / "out", *arguments], env={}, check=True)
        with tarfile.open(ARCHIVE, "w:xz", preset=9) as archive:
            for path in [*sorted(folder.glob("all_*")), folder / "out" / "ebb.duckdb"]:
                archive.add(path, path.relative_to(folder))


if __name__ == "__main__":
    main(sys.argv[1])
