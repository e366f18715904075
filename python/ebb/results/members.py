"""The members who are drifting away."""

from functools import cached_property

from ebb.results.population import Population
from ebb.results.reader import Row
from ebb.results.words import REASON, Column, amount, counted, decimal, percent, shift, span, whole

HINT = "To see which of its people are drifting away, run again with --members. That stores their ids."


class Members(Population):
    name, key = "member", "user_id"
    earlier_table, newest_column = "member_outcomes", "contact_rank"
    order = (
        "The order is by events a month at stake: the chance of leaving times their recent monthly events, "
        "counted less for someone who has skipped months."
    )

    @cached_property
    def totals(self) -> Row:
        return self.rows(
            """select
                count(*) as count,
                count(distinct network_id) as networks,
                count(distinct user_id) as people,
                count(*) filter (is_regular) as regulars,
                sum(cast(churn_probability as decimal(18, 9))) as leavers,
                sum(cast(churn_probability as decimal(18, 9))) filter (is_regular) as regular_leavers,
                min(basis) as basis
            from latest"""
        )[0]

    @property
    def headline(self) -> tuple[str, str]:
        members = counted(self.totals["count"], "member")
        active = f"of the {members} active in {self.last_month:%B %Y}"
        if self.totals["people"] < self.totals["count"]:
            active += f" ({self.totals['people']:,} people, each counted once in each of their networks)"
        return whole(self.totals["leavers"]), f"expected to leave, {active}"

    def silence(self, row: Row) -> str:
        """The months whose silence would count as leaving, for a row of member_risk."""
        if months := self.settings.get("member_silent_months"):
            return span(row["score_month"], shift(row["score_month"], months - 1))
        return f"for some months from {row['score_month']:%B %Y}"

    @property
    def meaning(self) -> str:
        where = " in that network" if self.totals["networks"] > 1 else ""
        silence = self.silence({"score_month": self.month})
        return f"The chance of leaving is the chance that a member has no activity{where} {silence}."

    @property
    def census(self) -> str:
        totals = self.totals
        text = f"Regulars, active in at least three of the last six months: {totals['regulars']:,}"
        return text + (
            f", with about {whole(totals['regular_leavers'])} expected to leave." if totals["regulars"] else "."
        )

    @property
    def columns(self) -> list[Column]:
        return [
            Column("contact_rank", "#", whole, "rank"),
            Column("user_id", kind="hidden"),
            Column("name", "Member", kind="title"),
            Column("network_id", kind="hidden"),
            *([Column("network", "Network", kind="group")] if self.totals["networks"] > 1 else []),
            Column("attendance", "Attendance", kind="group"),
            Column("churn_probability", "Chance of leaving", percent),
            Column("expected_events_lost", "Events a month at stake", decimal),
            Column("usual_events", "Average events before", amount),
            Column("events", f"Events in {self.last_month:%b %Y}", whole),
            REASON,
        ]

    def listed(self, limit: int) -> list[Row]:
        """The most urgent first. Members and networks without a name go by their id."""
        rows = self.rows(
            f"""select *, coalesce(user_name, user_id) as name, if(is_regular, 'Regular', 'Occasional') as attendance
            from latest order by {self.urgency} limit {limit}"""
        )
        names = {}
        if self.results.has("network_risk"):
            named = self.rows("select network_id, name from network_risk where score_month = $month")
            names = {row["network_id"]: row["name"] for row in named}
        return [row | {"network": names.get(row["network_id"]) or row["network_id"]} for row in rows]
