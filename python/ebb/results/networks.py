"""The watch list, and what lies behind a network's place on it."""

from collections import defaultdict
from functools import cached_property

from ebb.results.population import Population
from ebb.results.reader import Row, grouped
from ebb.results.words import (
    REASON,
    SEGMENT,
    Column,
    amount,
    counted,
    percent,
    points,
    sentence_case,
    shift,
    span,
    whole,
)

TIERS = ["Severe", "High", "Moderate", "Low", "No Risk"]
# A standing is a tier, or else why there is none: as a label, and after a count.
UNRANKED = {
    "notice": ("Gave notice", "gave notice"),
    "cancelled": ("Cancelled", "cancelled"),
    "long_gone": ("Long silent", "fell silent before the cancellations begin"),
    "collapsed": ("Fell under floor", "fell under the floor within the past year"),
    "under_floor": ("Too small", "stayed under the floor all year"),
    "dormant": ("No activity", "had nobody active"),
    "too_new": ("Too new", "began too recently"),
    "feed_gap": ("Gap in the data", "had a gap in the data"),
    "feed_ended": ("Data ended", "ran past the end of the data given"),
}
STANDING = """case
    when has_given_notice then 'notice'
    when trend = 'dormant' and status in ('collapsed', 'under_floor') then 'dormant'
    else coalesce(risk_tier, status)
end"""
MAU = "MAU is a month's active users."
SHRINKING = "trend in ('fading', 'collapsing')"
# The tables say steady of a first month too.
SHOWN_TREND = "if(trend = 'steady' and earlier_mau is null, 'no trend yet', trend) as trend"
TREND = Column("trend", "Trend", sentence_case, "badge")

ROLES = {"creator": "people who post", "replier": "people who reply", "reactor": "people who only react"}
STARTS = {"creator": "start posting", "replier": "start replying", "reactor": "start reacting"}
SLIPS = {
    "replier": "dropping to replying",
    "reactor": "dropping to only reacting",
    "inactive": "ceasing to post, reply and react",
}
PEERS = {"this size": "in a typical {} of this size", "all sizes": "in a typical {}", "own past": "in its own past"}


def standing_label(standing: str) -> str:
    return UNRANKED[standing][0] if standing in UNRANKED else standing


class Networks(Population):
    name, key = "network", "network_id"
    earlier_table, newest_column = "network_health", "watch_rank"

    @cached_property
    def totals(self) -> Row:
        # Sums of decimals do not depend on the order of the rows.
        return self.rows(
            f"""select
                count(*) as count,
                count(*) filter ({SHRINKING} and status != 'cancelled') as shrinking,
                count(value_at_risk) filter (watch_rank is not null) as valued,
                sum(cast(value_at_risk as decimal(38, 6))) filter (watch_rank is not null) as value_at_risk,
                sum(cast(value as decimal(38, 6))) filter (watch_rank > 0 and value_at_risk is not null) as value,
                bool_or(outcome = 'cancellation') as can_cancel,
                max(outcome_month) as outcome_month,
                max(min_mau) as floor,
                min(basis) as basis
            from latest"""
        )[0]

    @cached_property
    def standings(self) -> dict[str, int]:
        counts = self.rows(f"select {STANDING} as standing, count(*) as count from latest group by all")
        return dict.fromkeys([*TIERS, *UNRANKED], 0) | {row["standing"]: row["count"] for row in counts}

    @property
    def tiers(self) -> dict[str, int]:
        return {tier: self.standings[tier] for tier in TIERS}

    @property
    def noun(self) -> str:
        return "account" if self.totals["can_cancel"] else "network"

    @property
    def headline(self) -> tuple[str, str]:
        """The figure that matters most, and the rest of its sentence."""
        totals, scored = self.totals, sum(self.tiers.values())
        if totals["valued"]:
            among = f"{amount(totals['value'])} in {counted(totals['valued'], f'scored {self.noun}')}"
            return amount(totals["value_at_risk"]), f"at risk, of a value of {among}"
        if totals["can_cancel"]:
            at_risk = self.tiers["Severe"] + self.tiers["High"]
            return whole(at_risk), f"of {counted(scored, 'scored account')} at high or severe risk of cancelling"
        return whole(totals["shrinking"]), f"of {counted(totals['count'], 'network')} fading or collapsing"

    @property
    def meaning(self) -> str:
        """What the chance is a chance of."""
        month = self.totals["outcome_month"]
        if self.totals["can_cancel"]:
            return f"The chance of churn is the chance that an account cancels {span(self.month, month)}. {MAU}"
        loss = f"{percent(self.settings['loss_share'])} or more" if self.settings else "very steeply"
        return (
            f"The chance of churn is the chance that in {month:%B %Y} a network's active users number under "
            f"{self.totals['floor']:,} (the floor), or are down {loss} from {self.last_month:%B %Y}. {MAU}"
        )

    @property
    def order(self) -> str:
        if self.totals["valued"]:
            return "The order is by value at risk: value times the chance of churn."
        if self.totals["can_cancel"]:
            return "The order is by the chance of churn."
        return (
            "Shrinking networks come first, by the number and share of users they are losing, then the rest by chance."
        )

    @property
    def census(self) -> str:
        """Accounts for every network in the data."""
        scored, count = sum(self.tiers.values()), self.totals["count"]
        others = [f"{self.standings[key]:,} {words}" for key, (_, words) in UNRANKED.items() if self.standings[key]]
        text = f"Scored: {scored:,} of {counted(count, self.noun)}."
        if others:
            text += f" Of the others, as of {self.last_month:%B %Y}: {'; '.join(others)}."
        if unvalued := self.totals["valued"] and scored - self.totals["valued"]:
            text += f" No value was given for {unvalued:,} of the scored."
        return text

    @property
    def columns(self) -> list[Column]:
        return [
            Column("watch_rank", "#", whole, "rank"),
            Column("network_id", kind="hidden"),
            Column("name", self.noun.capitalize(), kind="title"),
            SEGMENT,
            Column("standing", "Risk", kind="badge"),
            TREND,
            Column("value", kind="hidden"),
            Column("value_at_risk", "Value at risk", amount),
            Column("churn_probability", "Chance of churn", percent),
            Column("probability_change", "Change in a month", points),
            Column("earlier_mau", kind="hidden"),
            self.users,
            Column("forecast_mau", f"Forecast for {self.totals['outcome_month']:%b %Y}", whole),
            REASON,
        ]

    @property
    def users(self) -> Column:
        return Column("mau", f"Users in {self.last_month:%b %Y}", whole)

    @property
    def feature_columns(self) -> list[Column]:
        return [
            Column("feature", "Feature", kind="title"),
            TREND,
            Column("earlier_mau", "Average users before", amount),
            self.users,
        ]

    def listed(self, limit: int | None = None, where: str = "true", order: str = "", **values: str) -> list[Row]:
        """The latest month's networks, the most urgent first. One without a name goes by its id."""
        rows = self.rows(
            f"""from (
                select latest.* replace (coalesce(name, network_id) as name, {SHOWN_TREND}), {STANDING} as standing,
                    previous_mau, status = 'collapsed' and previous_mau >= min_mau as is_newly_under
                from latest
                left join (
                    select network_id, mau as previous_mau from network_risk where score_month = $last_month
                ) using (network_id)
            ) where {where} order by {order} {self.urgency} limit $limit""",
            last_month=self.last_month,
            limit=limit,
            **values,
        )
        return [row | {"standing": standing_label(row["standing"])} for row in rows]

    def newly_under_floor(self) -> tuple[list[Row], list[Column]]:
        """The steepest fall first."""
        before = Column("previous_mau", f"Users in {shift(self.month, -2):%b %Y}", whole)
        rows = self.listed(where="is_newly_under", order="mau / previous_mau,")
        return rows, [*self.columns[1:3], before, self.users]

    def fading_features(self) -> list[Row]:
        """A single network's, by users lost. One that has stopped counts if it had a few users."""
        if not self.results.has("network_feature_health"):
            return []
        return self.rows(
            f"""from network_feature_health where score_month = $month and feature != 'all'
            and ({SHRINKING} or trend = 'dormant' and earlier_mau >= 3) order by mau - earlier_mau, feature"""
        )

    def details(self, networks: list[Row], months: int) -> dict[str, Row]:
        """Each network's recent `history`, its `features` (most users first) and its `levers`, if they were built."""
        self.results.choose("chosen_networks", network_id=[network["network_id"] for network in networks])

        def read(table: str, where: str, order: str, columns: str = "*") -> defaultdict[str, list[Row]]:
            chosen = f"{table} semi join chosen_networks using (network_id)"
            query = f"select {columns} from {chosen} where {where} order by {order}"
            return grouped(self.rows(query) if self.results.has(table) else [], "network_id")

        recent, now = f"score_month > $month - interval {months} month", "score_month = $month"
        trended = f"* replace ({SHOWN_TREND})"
        history = read("network_risk", recent, "score_month", trended)
        health = read("network_health", recent, "score_month")
        features = read("network_feature_health", now, "mau desc, feature", trended)
        levers = read("network_levers", now, "lever_rank")
        details = {}
        for network_id, rows in history.items():
            ratios = {row["score_month"]: row["health_ratio"] for row in health[network_id]}
            details[network_id] = {
                "history": [row | {"health_ratio": ratios.get(row["score_month"])} for row in rows],
                "features": features[network_id],
                "levers": [self.lever_words(lever) for lever in levers[network_id]],
            }
        return details

    def lever_words(self, lever: Row) -> tuple[str, str]:
        """What to aim for, and the figures behind it."""
        is_slip = lever["probability"] > lever["peer_probability"]
        who = ROLES.get(lever["from_state"], "lapsed contributors")
        to_state = lever["to_state"]
        aim = f"Keep {who} from {SLIPS[to_state]}" if is_slip else f"Have more {who} {STARTS[to_state]}"
        score = lever["projected_score"]
        gain = f"by {percent(lever['projected_score_gain'] / score)}" if score else "from nothing"
        return (
            aim + ("." if lever["feature"] == "all" else f" in {lever['feature']}."),
            f"{percent(lever['probability'], 1)} do each month (of {lever['moves_seen']:,} cases), against "
            f"{percent(lever['peer_probability'], 1)} {PEERS[lever['peers']].format(self.noun)}. "
            f"Matching that would lift projected engagement {gain}.",
        )

    @property
    def ratio_meaning(self) -> str:
        steps = counted(self.settings["projection_steps"], "month") if self.settings else "some months"
        return (
            f"The Health Ratio is recent contributors' projected engagement {steps} on, divided by their engagement "
            "now, each on a log scale. It describes habits and is no measure of risk: it can rise just after a drop."
        )
