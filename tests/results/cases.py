"""Small synthetic runs, each of a kind on which a sentence can go wrong. Two unrelated halves share each run."""

import numpy as np
import pandas as pd

from harness import score

MONTHS = pd.date_range("2025-01-01", periods=14, freq="MS")
DYING, LARGE = "Zürich a/b #1 100%.", "東京"
SIZES = {
    DYING: [50] * 8 + [49, 36, 26, 19, 14, 11],
    "growing": [0] * 8 + [3, 4, 4, 6, 18, 21],
    LARGE: [300] * 9 + [270, 235, 200, 170, 143],
    "steady": [40, 42, 39, 41] * 3 + [40, 41],
    "=gone": [12] * 3 + [0] * 11,
    **{f"fell to {now}": [27] * 13 + [now] for now in range(3, 10)},
}
CALL_MONTHS = 9
NOTICE = pd.Timestamp.now().normalize() + pd.DateOffset(years=1)


def communities(sizes):
    rows = [
        (network, f"u{user}", month.replace(day=month.days_in_month - user % month.days_in_month), "post")
        for network, counts in sizes.items()
        for month, count in zip(MONTHS, counts, strict=True)
        for user in range(count)
    ]
    return pd.DataFrame(rows, columns=["network_id", "user_id", "occurred_at", "event_type"])


def accounts():
    """Usage, values and cancellations. Accounts fade before they cancel, and the last one has given notice."""
    rng = np.random.default_rng(1)
    seats, ends = rng.integers(2, 25, 80), 3 + rng.geometric(0.04, 80)
    ends[-1] = 99
    ids = [f"acct{number:02}" for number in range(80)]
    sizes = {
        id_: [rng.binomial(size, 0.8 * np.clip((end - month) / 4, 0, 1)) for month in range(len(MONTHS))]
        for id_, size, end in zip(ids, seats, ends, strict=True)
    }
    cancelled = {id_: MONTHS[end] for id_, end in zip(ids, ends, strict=True) if end < len(MONTHS)}
    cancelled[ids[-1]] = NOTICE
    names = ["Twin", "twin", *(f"Company {number}" for number in range(2, 80))]
    return {
        "events": communities(sizes),
        "networks": pd.DataFrame({"network_id": ids, "name": names, "value": 240 * seats}),
        "cancellations": pd.DataFrame(cancelled.items(), columns=["network_id", "cancelled_at"]),
    }


def operator(people=1200, monthly_churn=0.05):
    """Customers call neighbours and outside numbers, and most of those who leave call less beforehand."""
    rng = np.random.default_rng(2)
    ids = np.array([f"+4477009{number:05}" for number in range(2 * people)])
    last = rng.geometric(monthly_churn, people) - 1 if monthly_churn else np.full(people, 99)
    fades, appetite = rng.random(people) < 0.7, rng.lognormal(3, 0.4, people)
    parts = []
    for number, month in enumerate(MONTHS[:CALL_MONTHS]):
        rate = (last >= number) * np.where(fades & (last - number <= 1), 0.25, 1) * appetite
        who = np.repeat(np.arange(people), rng.poisson(rate))
        other = (who + rng.choice([-2, -1, 1, 2], len(who))) % people
        other = np.where((rng.random(len(who)) < 0.2) & (monthly_churn > 0), who + people, other)
        day = rng.integers(0, np.where(last[who] == number, 10, month.days_in_month))
        at = month + pd.to_timedelta(day * 86400 + rng.integers(0, 86400, len(who)), "s")
        rows = {"caller_id": ids[who], "callee_id": ids[other], "occurred_at": at}
        calls = pd.DataFrame(rows | {"duration_seconds": rng.integers(1, 300, len(who))})
        parts.append(calls[(other >= people) | (last[other % people] > number)])
    # A few have left in the month after the calls end, and a few have given notice.
    gone = np.flatnonzero((last < CALL_MONTHS) | ((last <= CALL_MONTHS + 1) & (np.arange(people) % 5 == 0)))
    dates = (MONTHS[last[gone]] + pd.Timedelta(days=12)).where(last[gone] <= CALL_MONTHS, NOTICE)
    return {
        "calls": pd.concat(parts),
        "churn": pd.DataFrame({"subscriber_id": ids[gone], "churned_at": dates}),
        "subscribers": pd.DataFrame({"subscriber_id": ids[:people], "value": (15 * appetite).round()}),
        "contacts": pd.DataFrame({"subscriber_id": ids[:people:3], "contacted_at": MONTHS[CALL_MONTHS - 1]}),
    }


def early(months):
    tables = operator()
    del tables["contacts"]
    return tables, {"as_of": f"{MONTHS[months]:%Y-%m-%d}"}


CASES = {
    # Networks that decline, grow and stop; and a closed circle of callers which nobody leaves.
    "decline": lambda: ({"events": communities(SIZES), "calls": operator(12, 0)["calls"]}, {"customers": ["everyone"]}),
    "business": lambda: (accounts() | operator(), {"holdout_share": 0.2, "phone_region": "GB"}),
    # The first score month, with one network beside it; and the second, when only the diffusion scores have outcomes.
    "first_month": lambda: (early(3)[0] | {"events": communities({"only": SIZES["steady"]})}, early(3)[1]),
    "second_month": lambda: early(4),
}


def case(once, name):
    def build(folder):
        tables, settings = CASES[name]()
        for table, rows in tables.items():
            rows.to_parquet(folder / f"{table}.parquet")
        score(folder, **{table: folder / f"{table}.parquet" for table in tables}, **settings)

    return once(f"results-{name}", build)


def latest(run, table, order="all"):
    return run.query(f"from {table} where score_month = (select max(score_month) from {table}) order by {order}")
