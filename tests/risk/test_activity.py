"""The shared activity figures, against a plain count for each unit and month."""

import numpy as np
import pandas as pd
import pytest

from risk.rendering import Warehouse

FIRST = 2023 * 12 + 8
MONTHS = range(FIRST, FIRST + 16)
UNITS = range(25)


def first_day(index):
    return pd.Timestamp(index // 12, index % 12 + 1, 1)


def counted(own, observed, score_index):
    past = {month: row for month, row in own.items() if month < score_index and month in observed}
    known = [month for month in observed if past and min(past) <= month < score_index]
    earlier = [month for month in known if score_index - 6 <= month < score_index - 1]
    volumes = [past[month].volume for month in earlier if month in past]
    last = past.get(score_index - 1)
    last_day = first_day(max(past)) + pd.Timedelta(days=past[max(past)].last_day) if past else None
    return {
        "volume": last.volume if last else 0,
        "active_days": last.active_days if last else 0,
        "earlier_months": len(earlier),
        "earlier_active_months": len(volumes),
        "earlier_volume": sum(volumes),
        "usual_volume": sum(volumes) / len(earlier) if earlier else np.nan,
        "tenure_months": len(known),
        "lifetime_months": len(past),
        "lifetime_days": sum(row.active_days for row in past.values()),
        "months_silent": score_index - 1 - max(past) if past else np.nan,
        "days_silent": (first_day(score_index) - last_day).days if past else np.nan,
    }


@pytest.mark.parametrize("with_silent", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_figures_equal_a_plain_count_whatever_months_are_missing(seed, with_silent):
    random = np.random.default_rng(seed)
    observed = [month for month in MONTHS if random.random() > 0.1 * seed]
    everything = pd.MultiIndex.from_product([UNITS, MONTHS], names=["unit", "month_index"]).to_frame(index=False)
    activity = everything[random.random(len(everything)) < everything.unit / len(UNITS)]
    draws = {name: random.integers(1, 29, len(activity)) for name in ("volume", "active_days", "last_day", "breadth")}
    activity = activity.assign(**draws)
    tables = {
        "activity": activity,
        "months": pd.DataFrame({"month_index": MONTHS, "is_observed": np.isin(MONTHS, observed)}),
        "everyone": everything.assign(score_index=everything.month_index + 1),
    }
    scored = "'everyone'" if with_silent else "none"
    found = Warehouse(tables).query("{{ ebb.activity_figures('activity', ['unit'], 'months', " + scored + ") }}")

    wanted = everything if with_silent else activity[activity.month_index.isin(observed)]
    own = {unit: {row.month_index: row for row in rows.itertuples()} for unit, rows in activity.groupby("unit")}
    expected = pd.DataFrame(
        {"unit": unit, "score_index": month + 1} | counted(own.get(unit, {}), observed, month + 1)
        for unit, month in zip(wanted.unit, wanted.month_index, strict=True)
    )
    found = found.sort_values(["unit", "score_index"], ignore_index=True)[expected.columns]
    pd.testing.assert_frame_equal(found.astype(float), expected.astype(float))
