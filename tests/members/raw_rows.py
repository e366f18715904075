"""What members' raw events say, counted plainly."""

import re

import pandas as pd

ELSEWHERE = "(?P<elsewhere>, though they were still active in another network)?"
SILENCE = rf"(?:, with none in its final (?P<silent>\d+) days{ELSEWHERE})?\."
USUAL = r"(?:about )?(?P<usual>\d+) events(?: a month)?"
LAST = r"(?P<events>\d+) events? on (?P<days>\d+) days?"
PREVIOUS = r"the previous (?:(?P<earlier>\d+) )?(?:recorded )?months?"
ATTENDANCE = (
    r"They had (?P<total>\d+) events (?:over|in (?P<active>\d+) of) the last (?P<span>\d+) (?:recorded )?months"
)
SENTENCES = {
    "new": rf"They were first counted last month, when they had {LAST}{SILENCE}",
    "no_history": rf"There is no recent month to compare, and they had {LAST} last month{SILENCE}",
    "returned": rf"After nothing in {PREVIOUS}, they came back for {LAST} last month{SILENCE}",
    "fading": rf"They fell from {USUAL} in {PREVIOUS} to (?P<events>\d+) last month{SILENCE}",
    "quiet": rf"{ATTENDANCE}, but none in the final (?P<silent>\d+) days of last month{ELSEWHERE}\.",
    "occasional": rf"{ATTENDANCE}, (?P<events>\d+) of them last month{SILENCE}",
    "steady": rf"{ATTENDANCE}, (?P<events>\d+) of them last month{SILENCE}",
}


def dated(events):
    """The events with their month's index and their day of the month, in UTC."""
    times = pd.to_datetime(events.occurred_at, utc=True)
    return events.assign(month_index=times.dt.year * 12 + times.dt.month - 1, day=times.dt.day)


def assert_reasons_are_true(risks, events):
    """Each reason, read back from its words, agrees with the events before its score month."""
    events = dated(events)
    recorded = sorted(set(events.month_index))
    by_member = {key: list(rows.itertuples()) for key, rows in events.groupby("user_id")}
    for risk in risks.itertuples():
        said = re.fullmatch(SENTENCES[risk.reason_kind], risk.reason)
        assert said, risk.reason
        last = risk.score_month.year * 12 + risk.score_month.month - 2
        anywhere = [row for row in by_member[risk.user_id] if row.month_index <= last]
        own = [row for row in anywhere if row.network_id == risk.network_id]
        days = [row.day for row in own if row.month_index == last]
        months = [month for month in recorded if month <= last] if "recorded" in risk.reason else range(last + 1)
        earlier, span = (int(said.groupdict().get(name) or 1) for name in ("earlier", "span"))
        before = [row for row in own if row.month_index in months[-1 - earlier : -1]]
        lately = [row.month_index for row in own if row.month_index in months[-span:]]
        truth = {
            "events": len(days),
            "days": len(set(days)),
            "silent": (risk.score_month - pd.Timedelta(days=1)).day - max(days),
            "usual": int(len(before) / earlier + 0.5),
            "total": len(lately),
            "active": len(set(lately)),
        }
        for name, value in said.groupdict().items():
            assert value is None or name not in truth or int(value) == truth[name], (risk, truth)
        if said["silent"]:
            assert bool(said["elsewhere"]) == any(row.month_index == last and row.day > max(days) for row in anywhere)
        assert {
            "new": len(own) == len(days),
            "returned": not before and len(own) > len(days),
            "fading": len(before) >= 2 * earlier * len(days),
            "occasional": truth["active"] < span,
            "steady": truth["active"] == span,
        }.get(risk.reason_kind, True), risk
