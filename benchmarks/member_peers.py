"""What the members' model is compared with: BG/NBD, and signals that were tried and left out."""

import contextlib
import io
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
from lifetimes import BetaGeoFitter
from lifetimes.utils import ConvergenceError

HORIZON_WEEKS = 13

# A member's active days are the transactions. Ages are in weeks.
HISTORIES = """
    select
        network_id,
        user_id,
        count(*) - 1 as frequency,
        (max(day) - min(day)) / 7 as recency,
        ($start - min(day)) / 7 as age
    from days
    where day < $start
    group by all
"""

TRIED = {
    "volume trend": ["trend"],
    "tenure": ["tenure"],
    "features used": ["features"],
    "networks used": ["networks"],
    "role": ["posting", "replying"],
    "was answered": ["answered"],
    "partners gone": ["partners_gone"],
}
# The feeds name no threads, so whoever acts next in the same network and feature within a day counts as answering.
SIGNALS = """
    with turns as (
        select
            network_id,
            user_id::text as user_id,
            year(occurred_at) * 12 + month(occurred_at) as score_index,
            case when lead(occurred_at) over turn < occurred_at + interval 1 day
                and month(lead(occurred_at) over turn) = month(occurred_at)
                then nullif(lead(user_id) over turn, user_id)::text
            end as partner
        from (from '{events}' union all by name select '' as feature where false)
        window turn as (partition by network_id, feature order by occurred_at, user_id)
    ),
    answers as (select network_id, user_id, score_index, count(partner) / count(*) as answered from turns group by all),
    partners as (
        select turns.network_id, turns.user_id, turns.score_index + 1 as score_index,
            count(*) filter (later.user_id is null) / (count(*) + 2) as partners_gone
        from turns
        left join member_flows as later
            on (later.network_id, later.user_id, later.month_index) = (turns.network_id, partner, turns.score_index)
        where partner is not null
        group by all
    )
    select
        network_id,
        user_id,
        score_index,
        ln((1 + volume) / (1 + coalesce(earlier_volume / nullif(earlier_months, 0), volume))) as trend,
        ln(tenure_months) as tenure,
        ln(1 + features) as features,
        ln(count(*) over (partition by user_id, score_index)) as networks,
        posts / events as posting,
        replies / events as replying,
        coalesce(answered, 0) as answered,
        coalesce(partners_gone, 0) as partners_gone
    from member_activity
    join (select *, month_index + 1 as score_index from member_flows) using (network_id, user_id, score_index)
    left join answers using (network_id, user_id, score_index)
    left join partners using (network_id, user_id, score_index)
"""


def tried_signals(run: duckdb.DuckDBPyConnection, events: Path) -> pd.DataFrame:
    """The columns of TRIED for each member and score month of a run."""
    return run.execute("set timezone = 'UTC'").sql(SIGNALS.format(events=events)).df()


def bg_nbd(events: Path, rows: pd.DataFrame) -> np.ndarray:
    """Each row's chance of no event in the horizon, from a fit on everything before its score month."""
    connection = duckdb.connect().execute("set timezone = 'UTC'")
    connection.execute(
        "create table days as select distinct network_id, user_id::text as user_id, occurred_at::date as day "
        f"from '{events}'"
    )
    forecast = pd.Series(0.5, rows.index)
    model = None
    for index, scored in rows.groupby("score_index"):
        start = pd.Timestamp(index // 12, index % 12 + 1, 1).date()
        histories = connection.sql(HISTORIES, params={"start": start}).df()
        alike = histories.value_counts(["frequency", "recency", "age"], sort=False).reset_index()
        # A month whose fit fails keeps the last one. The library prints its failures.
        with (
            contextlib.suppress(ConvergenceError),
            contextlib.redirect_stdout(io.StringIO()),
            np.errstate(all="ignore"),
        ):
            model = BetaGeoFitter(1e-4).fit(alike.frequency, alike.recency, alike.age, weights=alike["count"])
        if model:
            own = scored[["network_id", "user_id"]].merge(histories, how="left")
            alive = model.conditional_probability_alive(own.frequency, own.recency, own.age)
            scale, shape = model.params_["alpha"] + own.age, model.params_["r"] + own.frequency
            forecast[scored.index] = np.asarray(1 - alive * (1 - (scale / (scale + HORIZON_WEEKS)) ** shape))
    return forecast.to_numpy()
