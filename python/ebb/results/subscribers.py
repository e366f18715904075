"""The contact list, who is kept off it, and how earlier campaigns did."""

from datetime import date
from functools import cached_property, partial

from ebb.results.population import Population
from ebb.results.reader import Row
from ebb.results.words import (
    REASON,
    SEGMENT,
    Column,
    amount,
    counted,
    month_name,
    percent,
    sentence_case,
    shift,
    span,
    whole,
)

CAUSES = {
    "churned_contacts": "Contacts left",
    "contacts": "Few contacts",
    "trend": "Fall in usage",
    "recency": "Recent silence",
    "usage": "Level of usage",
    "regularity": "Irregular usage",
    "newness": "New customer",
    "breadth": "Few numbers called",
    "tenure": "Time as a customer",
    "attribute": "Roster details",
    "value": "High value",
    "none": "No one sign",
}
# Each person is counted under the first of these that applies.
KEPT_OFF = {
    "has_left": "already left",
    "has_given_notice": "gave notice",
    "is_silent": "already went silent",
    "is_holdout": "held back as a control group",
}
CAN_BE_KEPT = "not (has_left or has_given_notice or is_silent or is_holdout)"
CAMPAIGN_COLUMNS = [
    Column("score_month", "Month", lambda month: month_name(month) or "All measured months", "title"),
    Column("contacted", "On the list", whole),
    Column("contacted_churn_rate", "Share who left", partial(percent, digits=1)),
    Column("held_out", "Held back", whole),
    Column("held_out_churn_rate", "Share who left", partial(percent, digits=1)),
    *(Column(name, kind="hidden") for name in ("saved", "saved_low", "saved_high", "profit")),
    Column("verdict", "Result", kind="sentence"),
]


class Subscribers(Population):
    name, key = "subscriber", "subscriber_id"
    earlier_table, newest_column = "subscriber_outcomes", "is_holdout"

    @cached_property
    def totals(self) -> Row:
        first_reason = f"case {' '.join(f"when {flag} then '{flag}'" for flag in KEPT_OFF)} end"
        (totals,) = self.rows(
            f"""select
                count(*) as count,
                count(*) filter (should_contact) as to_contact,
                count(savable_probability) as scored,
                count(churn_probability) as chances,
                count(*) filter (not has_own_value) as unvalued,
                sum(cast(expected_profit as decimal(38, 6))) filter (should_contact) as expected_profit,
                min(contact_basis) as contact_basis,
                {", ".join(f"count(*) filter ({first_reason} = '{flag}') as {flag}" for flag in KEPT_OFF)}
            from latest"""
        )
        # Once the calls have stopped, the last month that could be scored is no list for today.
        if totals["to_contact"] and self.results.has("contact_list") and not self.results.latest_month("contact_list"):
            totals |= {"to_contact": 0, "expected_profit": None, "contact_basis": "withheld"}
        return totals

    @property
    def has_churn_list(self) -> bool:
        return "churn" in self.settings or self.run.get("is_synthetic", False)

    @property
    def left(self) -> str:
        return "left" if self.has_churn_list else "went silent"

    @property
    def headline(self) -> tuple[str, str]:
        subscribers = counted(self.totals["count"], "subscriber")
        return whole(self.totals["to_contact"]), f"of {subscribers} to contact in {self.month:%B %Y}"

    @property
    def meaning(self) -> str:
        return self.meaning_in(self.month)

    def meaning_in(self, month: date) -> str:
        if self.has_churn_list:
            return f"Leaving means joining the churn list in {month:%B %Y}."
        silence = span(month, shift(month, self.settings.get("inactive_months", 1) - 1))
        return f"No churn list was given, so leaving means silence: no outgoing call or message {silence}."

    @property
    def order(self) -> str:
        """Who is on the list, and in what order."""
        totals = self.totals
        if totals["contact_basis"] == "withheld":
            return "Nobody is listed for contact, because recent calls are missing or partial."
        if totals["contact_basis"] == "budget":
            who = "The list is as long as the contact budget, whether or not each offer pays."
        elif not totals["to_contact"]:
            who = "No offer is expected to save more than it costs." if totals["scored"] else "Nobody stands out."
        else:
            who = "Listed are those for whom an offer is expected to save more than it costs." * bool(totals["scored"])
        if totals["scored"]:
            return f"{who} The order is by expected gain, so a valuable customer can come before a likelier leaver."
        return f"{who} {self.without_chances}".strip()

    @property
    def without_chances(self) -> str:
        """Why there is no expected gain to go by yet, and what the order goes by instead."""
        leavers = self.results.has("subscriber_absences") and self.results.first(
            """select count(distinct subscriber_id) as count from subscriber_absences
            where is_churn and left_on < $month""",
            month=self.month,
        )
        known = self.results.first("select count(churned) as known, count_if(churned) as left from subscriber_outcomes")
        by_usage = "how far their usage has fallen"
        if leavers and not leavers["count"]:
            nobody = f"Nobody {self.left} before {self.month:%B %Y}, so no chance can be given."
            return f"{nobody} The order is by {by_usage}, then by id."
        order = f"Any whose own contacts recently {self.left} come first, and the rest go by {by_usage}."
        if self.totals["chances"]:
            return f"No gain can be worked out yet: too few of the scored called on for a month, and then left. {order}"
        why = "no scored month has a known outcome"
        if known["known"]:
            why = f"the scored months hold too few leavers to learn from ({known['left']:,})"
        so_far = (
            f"Before {self.month:%B %Y}, {counted(leavers['count'], 'subscriber')} {self.left}. " if leavers else ""
        )
        return f"{so_far}No chance of leaving can be given yet, as {why}. {order}"

    @property
    def costs(self) -> str:
        """What an expected gain assumes."""
        if not (self.settings and self.totals["scored"]):
            return self.default_value
        offer, contact = amount(self.settings["offer_cost"]), amount(self.settings["contact_cost"])
        text = (
            f"Gains assume that an offer costs {offer}, a contact costs {contact}, and 30% of the leavers reached stay."
        )
        if not self.has_churn_list:
            text += (
                " Someone who is silent cannot be reached, so gains rest on the chance of leaving later: "
                f"that they still call in {self.month:%B} and fall silent after it."
            )
        return f"{text} {self.default_value}".strip()

    @property
    def default_value(self) -> str:
        if not (self.settings and (unvalued := self.totals["unvalued"])):
            return ""
        who = "anyone" if unvalued == self.totals["count"] else counted(unvalued, "subscriber")
        return f"No value was given for {who}, so the default of {amount(self.settings['subscriber_value'])} stands in."

    @property
    def census(self) -> str:
        counts = [f"{self.totals[flag]:,} {words}" for flag, words in KEPT_OFF.items() if self.totals[flag]]
        return f"Kept off the list: {'; '.join(counts)}." if counts else ""

    @property
    def columns(self) -> list[Column]:
        unvalued, count = self.totals["unvalued"], self.totals["count"]
        return [
            Column("contact_rank", "#", whole, "rank"),
            Column("subscriber_id", "Subscriber", kind="title"),
            SEGMENT,
            Column("cause", "Main cause", kind="group"),
            Column("churn_probability", "Chance of leaving", percent),
            *([] if self.has_churn_list else [Column("savable_probability", "Chance of leaving later", percent)]),
            Column("value", "Default value" if unvalued == count else "Customer value", amount),
            Column("expected_profit", "Expected gain", amount),
            REASON,
        ]

    def listed(self, limit: int, where: str = "") -> list[Row]:
        """Those to contact or, if there are none, those who come nearest."""
        if self.totals["contact_basis"] == "withheld" and not where:
            return []
        where = where or ("should_contact" if self.totals["to_contact"] else CAN_BE_KEPT)
        rows = self.rows(
            f"""select latest.*, segment from latest left join subscriber_outcomes using (subscriber_id, score_month)
            where {where} order by {self.urgency} limit {limit}"""
        )
        return [
            row | {"cause": CAUSES.get(row["driver"]) or sentence_case(row["driver"]).replace("_", " ") or None}
            for row in rows
        ]

    @cached_property
    def campaigns(self) -> list[Row]:
        """The latest month first, and the row for all months last."""
        if not self.results.has("report_campaign"):
            return []
        return self.results.rows("from report_campaign order by score_month desc nulls last")

    @property
    def last_campaign(self) -> Row | None:
        """The latest whose outcome is known, or failing that the latest."""
        months = [row for row in self.campaigns if row["score_month"]]
        return min(months, key=lambda row: row["finding"] == "pending", default=None)

    @property
    def graph_months(self) -> str:
        """When the calls behind the latest month's ties were made."""
        last = shift(self.last_month, -self.settings.get("seed_months", 2))
        return span(shift(last, 1 - self.settings.get("graph_months", 1)), last)

    @property
    def tie_meaning(self) -> str:
        if not self.settings:
            return ""
        least, each_way = self.settings["min_edge_events"], ", with one each way" * self.settings["require_reciprocal"]
        return f"A regular contact is someone with whom they had {least:,} or more calls or messages then{each_way}."

    def usage(self, subscriber_id: str, months: int) -> list[Row]:
        """Their outgoing calls and messages in their last months as a customer. Months without a feed are skipped."""
        if not self.results.has("subscriber_months"):
            return []
        rows = self.results.rows(
            f"""with own as (from subscriber_months where subscriber_id = $id)
            select calendar_month as month, coalesce(events, 0) as events
            from (select distinct calendar_month from subscriber_months) left join own using (calendar_month)
            where month between (select min(calendar_month) from own)
                and (select max(calendar_month) + interval 2 month from own)
            order by month desc limit {months}""",
            id=subscriber_id,
        )
        return rows[::-1]

    def departures(self, subscriber_id: str) -> list[str]:
        """A sentence for each time that they left, or will."""
        if not self.results.has("subscriber_absences"):
            return []
        query = "from subscriber_absences where subscriber_id = $id and is_churn order by left_on"
        how = "The churn list has them leaving on" if self.has_churn_list else "They went silent after"
        return [
            f"{how} {row['left_on'].day} {row['left_on']:%B %Y}"
            + (f", and they were back in {row['return_month']:%B %Y}." if row["return_month"] else ".")
            for row in self.results.rows(query, id=subscriber_id)
        ]
