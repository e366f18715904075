"""Writes the synthetic exports of the manual's walkthroughs: python -m ebb.demo.samples community|accounts|operator."""

import io
import json
import zipfile
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
import pandas as pd

from ebb.demo.common import DAY, HOUR, variation
from ebb.demo.telecom import Telecom

DAYS = pd.date_range("2024-07-01", "2025-12-31")
TODAY = np.arange(len(DAYS))
CHANNELS = ("general", "help", "showcase", "meetups")
SEED = 1


def lives(rng: np.random.Generator, count: int, mean_days: float) -> tuple[np.ndarray, np.ndarray]:
    """Each one's interest on each day, from 0 to 1, and the day they go. Two in three fade out, and the rest stop."""
    comes = rng.uniform(-len(DAYS), len(DAYS), count)
    goes = comes + rng.exponential(mean_days, count)
    fades_for = np.where(rng.random(count) < 2 / 3, rng.uniform(60, 240, count), 1)
    return (comes[:, None] <= TODAY) * np.clip((goes[:, None] - TODAY) / fades_for[:, None], 0, 1), goes


def acts(rng: np.random.Generator, daily_rates: np.ndarray) -> pd.DataFrame:
    """One row for each thing done, in order of time: `who`, as a row number of the rates, and `when`."""
    counts = rng.poisson(daily_rates)
    who, day = (np.repeat(index, counts[counts > 0]) for index in np.nonzero(counts))
    when = DAYS[day] + pd.to_timedelta(rng.integers(8 * HOUR, DAY, len(day)), unit="s")
    return pd.DataFrame({"who": who, "when": when}).sort_values(["when", "who"], ignore_index=True)


def community(rng: np.random.Generator) -> dict[str, bytes]:
    """A Slack workspace, whose last channel is going out of use."""
    people = 400
    interest, _ = lives(rng, people, mean_days=300)
    files: dict[str, list[dict[str, object]]] = defaultdict(list)
    files["users.json"] = [{"id": f"U{n:03}", "team_id": "T001", "name": f"member-{n:03}"} for n in range(people)]
    files["channels.json"] = [{"id": f"C{n:03}", "name": name} for n, name in enumerate(CHANNELS)]
    for name in CHANNELS:
        draw = np.clip((len(DAYS) - TODAY) / 150, 0, 1) if name == CHANNELS[-1] else 1
        thread = None
        for who, when in acts(rng, 0.06 * variation(rng, 1.3, people)[:, None] * interest * draw).to_numpy():
            stamp = f"{when.timestamp():.0f}.{who:06}"
            thread = thread if thread and rng.random() < 0.6 else stamp
            message = {"type": "message", "user": f"U{who:03}", "ts": stamp, "thread_ts": thread, "text": "Synthetic"}
            files[f"{name}/{when:%Y-%m-%d}.json"].append({**message})
    with zipfile.ZipFile(export := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, records in files.items():
            archive.writestr(path, json.dumps(records))
    return {"export.zip": export.getvalue()}


def accounts(rng: np.random.Generator) -> dict[str, bytes]:
    """A product's usage log and its billing system's two lists, in words of their own."""
    count = 300
    interest, goes = lives(rng, count, mean_days=900)
    ids = np.array([f"acct-{n:03}" for n in range(count)])
    seats = np.ceil(8 * variation(rng, 0.9, count)).astype(int)
    account = np.repeat(np.arange(count), seats)
    done = acts(rng, 0.12 * variation(rng, 0.8, len(account))[:, None] * interest[account])
    usage = pd.DataFrame(
        {
            "account": ids[account[done.who]],
            "user": [f"user-{who:04}" for who in done.who],
            "timestamp": done.when,
            "action": rng.choice(["create", "comment", "open"], len(done), p=[0.2, 0.2, 0.6]),
        }
    )
    billing = pd.DataFrame({"account_id": ids, "arr": 240 * seats, "ends": np.ceil(goes).astype(int)})
    billing = billing[billing.account_id.isin(usage.account)]
    ended = billing[billing.ends < len(DAYS)]
    cancelled = pd.DataFrame({"account_id": ended.account_id, "cancelled_at": DAYS[ended.ends]})
    return as_csv(usage=usage, accounts=billing[["account_id", "arr"]], cancellations=cancelled)


def operator(rng: np.random.Generator) -> dict[str, bytes]:
    telecom = Telecom(3_000, 8, seed=int(rng.integers(1_000)))
    roster = telecom.subscribers().to_pandas().drop(columns="is_target")
    return as_csv(calls=telecom.calls().read_pandas(), roster=roster, leavers=telecom.churn().to_pandas())


def as_csv(**tables: pd.DataFrame) -> dict[str, bytes]:
    return {f"{name}.csv": table.to_csv(index=False).encode() for name, table in tables.items()}


SAMPLES = {"community": community, "accounts": accounts, "operator": operator}


@click.command()
@click.argument("kind", type=click.Choice(list(SAMPLES)))
def main(kind: str) -> None:
    """Write a synthetic export into the current folder."""
    files = SAMPLES[kind](np.random.default_rng(SEED))
    if taken := [name for name in files if Path(name).exists()]:
        raise click.ClickException(f"{', '.join(taken)} would be overwritten. Run this in an empty folder.")
    for name, content in files.items():
        Path(name).write_bytes(content)
    click.echo(f"Wrote {', '.join(files)}. All of it is synthetic.")


if __name__ == "__main__":
    main()
