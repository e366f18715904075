"""The trend, the forecast and the reasons of docs/network-risk.md, from one series of MAU at a time."""

import re

import numpy as np
import pandas as pd
import pytest


def monthly_mau(events, *keys):
    """A column for each network, or network and further keys, by score month. It is null before the first event."""
    keys = ["network_id", *keys]
    months = events.occurred_at.dt.to_period("M").dt.to_timestamp() + pd.DateOffset(months=1)
    mau = events.groupby([months, *keys]).user_id.nunique().unstack(keys, fill_value=0)
    return mau.where(mau.cumsum() > 0)


def change(mau):
    """-1, 0 or 1; the earlier months that were compared with; and whether those are the slow comparison's."""
    steps = np.diff(np.sqrt(mau[-12:-1])) ** 2 / 2
    noise = min(0.25, (1 + steps.sum()) / (4 + len(steps)))

    for now, before, tenths, is_slow in [(mau[-1:], mau[-4:-1], 8, False), (mau[-3:], mau[-12:-3], 9, True)]:
        if not len(before):
            continue
        if abs(now.mean() ** 0.5 - before.mean() ** 0.5) > 2 * (noise / len(now) + noise / len(before)) ** 0.5:
            if 10 * max(mau[-1], now.mean()) <= tenths * without_highest(before):
                return -1, before, is_slow
            if tenths * min(mau[-1], now.mean()) >= 10 * -without_highest(-before):
                return 1, before, is_slow
    return 0, mau[-4:-1], False


def without_highest(months):
    return np.sort(months)[: max(len(months) - 1, 1)].mean()


def trend(mau):
    direction, earlier, is_slow = change(mau)
    if mau[-1] == 0:
        return "dormant"
    if direction < 0 and not is_slow and 2 * mau[-1] <= without_highest(earlier):
        return "collapsing"
    return ["fading", "steady", "growing"][direction + 1]


def forecast(mau, horizon=5):
    is_shrinking = change(mau)[0] < 0 and mau[-3:].any()
    steps = np.diff(np.log1p(mau[-4:]))
    falls, rises = (steps <= 0), (steps >= 0)
    if falls.sum() == 3 or (is_shrinking and falls[-2:].sum() == 2) or (rises.sum() == 3 and not is_shrinking):
        return np.expm1(np.log1p(mau[-1]) + min(steps[-2:], key=abs) * (0.7 ** np.arange(1, horizon + 1)).sum())
    level = (mau[-3:].mean() + mau[-6:].mean()) / 2
    return min(level, mau[-1]) if is_shrinking else level


def assert_reasons_are_true(risk, floor=None):
    """Each figure in the sentences about MAU, against the `mau` column. Gives the kinds that were checked."""
    kinds = set()
    for _, rows in risk[risk.trend.notna()].sort_values("score_month").groupby("network_id"):
        for place, row in enumerate(rows.itertuples()):
            if row.reason_kind not in ("sudden_loss", "decline", "growth", "dip", "size", "collapsed"):
                continue
            year = rows.mau.to_numpy(float)[: place + 1][-12:]
            now, last = year[-1], year[-2]
            earlier = change(year)[1] if row.reason_kind in ("decline", "growth") else year[:-1]
            expected = {
                "sudden_loss": [100 - 100 * now / max(last, 1), last, now],
                "collapsed": [now, year.max()],
            }.get(row.reason_kind, [now, earlier.mean(), len(earlier)])
            said = re.findall(r"\d+(?:\.\d)?", row.reason.replace("the month", "the 1 month"))
            assert [*map(float, said)] == pytest.approx(expected + [floor] * bool(floor), abs=0.5001), row
            if row.reason_kind in ("decline", "dip", "growth"):
                assert (now > earlier.mean()) == (row.reason_kind == "growth") == (" up from" in row.reason), row
            kinds.add(row.reason_kind)
    return kinds
