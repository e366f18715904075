"""Every reason is read back and its numbers are recomputed from the raw inputs."""

import re
from collections import Counter

import networkx as nx
import pandas as pd

from public_data import public_file
from subscribers.risk.small_operator import END, inputs_before

EVENTS = r"(?:calls and messages|call or message)"
LEFT = r"(?:left|went silent) in the last"
CONTACTS = r"(?P<contacts>\d+) regular contacts?"
LAST_MONTH = rf"(?P<events>\d+) {EVENTS} last month"
USUAL = r"about (?P<usual>\d+) a month before that"
TYPICAL = r"against about \d+ for a typical subscriber"
# Each wording, the drivers that may use it, and what it claims beyond its numbers.
SENTENCES = [
    (
        r"They have no regular contact, and no call or message of theirs is on record",
        None,
        "contacts == 0 and not has_called",
    ),
    (rf"They have {CONTACTS}, {TYPICAL}", {"contacts"}, "True"),
    (rf"They made {LAST_MONTH}, {TYPICAL}", {"usage"}, "True"),
    (rf"They made {LAST_MONTH}, with no earlier month to compare", {"trend", "regularity", "newness"}, "months == 0"),
    (rf"They kept up {LAST_MONTH}, against {USUAL}", {"trend"}, "events + 5 > usual / 2"),
    (rf"Their usage fell to {LAST_MONTH}, from {USUAL}", {"trend"}, "events < usual"),
    (rf"They made (?P<late>\d+) {EVENTS} in the second half of last month, against {USUAL}", {"trend"}, "True"),
    (r"They have not called or written in the last (?P<silent>\d+) days?", {"recency"}, "silent > 0"),
    (r"They last called or wrote (?P<days>\d+) days? before the month began", {"recency"}, "True"),
    (
        r"Before last month they were active in (?P<active>\d+) of (?P<months>\d+) recent months?",
        {"regularity", "newness"},
        "True",
    ),
    (
        rf"(?P<lost>\d+) of their last (?P<recent>\d+) {EVENTS} went to people who {LEFT} 3 months",
        {"churned_contacts"},
        "lost > 0",
    ),
    (rf"They have no regular contact, so none who {LEFT} 2 months", {"churned_contacts"}, "contacts == 0"),
    (rf"Their only regular contact {LEFT} 2 months", {"churned_contacts"}, "contacts == seeds == 1"),
    (rf"(?P<seeds>\d+) of their {CONTACTS} {LEFT} 2 months", {"churned_contacts"}, "seeds > 0"),
    (rf"They have {CONTACTS} and none who {LEFT} 2 months", {"churned_contacts"}, "seeds == 0"),
    (
        rf"They have {CONTACTS} and none who {LEFT} 2 months, but someone (?P<hops>\d+) ties away did",
        {"churned_contacts"},
        "seeds == 0",
    ),
]


def months_before(days, month):
    return 12 * (month.year - days.dt.year) + month.month - days.dt.month


def usage_facts(calls, left_at, month):
    calls = calls.assign(ago=months_before(calls.occurred_at, month)).query("ago >= 1")
    fed = set(calls.ago)
    unbroken = next(ago for ago in range(1, 1000) if ago not in fed) - 1
    recent = calls.query("ago <= 7")
    earlier = recent.query("ago > 1").groupby("caller_id")
    leavers = left_at.index[months_before(left_at, month).between(1, 3)]

    days = (month - calls.groupby("caller_id").occurred_at.max().dt.normalize()).dt.days
    months = calls.groupby("caller_id").ago.max().map(lambda first: len(fed & set(range(2, min(first, 7) + 1))))
    return {
        "has_called": days * 0 + 1,
        "days": days,
        "silent": (days - 1).clip(upper=(month - (month - pd.DateOffset(months=unbroken))).days),
        "months": months,
        "active": earlier.ago.nunique(),
        "usual": (earlier.size() / months + 0.5) // 1,
        "events": recent.query("ago == 1").caller_id.value_counts(),
        "late": recent[(recent.ago == 1) & (recent.occurred_at.dt.day > 15)].caller_id.value_counts(),
        "recent": recent.caller_id.value_counts(),
        "lost": recent[recent.callee_id.isin(leavers)].caller_id.value_counts(),
    }


def graph_facts(edges, left_at, month):
    graph = nx.from_pandas_edgelist(edges, "subscriber_a", "subscriber_b")
    seeds = set(left_at.index[months_before(left_at, month).between(1, 2)]) & set(graph)
    return {
        "contacts": pd.Series(dict(graph.degree)),
        "seeds": pd.Series({node: len(seeds & set(graph[node])) for node in graph}),
        "hops": pd.Series(nx.multi_source_dijkstra_path_length(graph, seeds)),
    }


def check_reasons(results, calls, left_at, month):
    """How often each wording was used in the month, having checked every use."""
    risk = results.query(f"from subscriber_risk where score_month = '{month}'").set_index("subscriber_id")
    edges = results.query(f"from call_edges where score_month = '{month}'")
    facts = pd.DataFrame(usage_facts(calls, left_at, month) | graph_facts(edges, left_at, month))
    facts = facts.reindex(risk.index).fillna(0).astype(int).astype({"has_called": bool})

    used = Counter()
    for wording, drivers, claim in SENTENCES:
        said = risk[risk.reason.str.fullmatch(wording + r"\.")]
        used[wording] = len(said)
        true = facts.loc[said.index]
        assert drivers is None or set(said.driver) <= drivers, wording
        assert pd.Series(true.eval(claim)).all(), wording
        for name in re.compile(wording).groupindex:
            assert said.reason.str.extract(wording)[name].astype(int).tolist() == true[name].tolist(), (wording, name)
    assert used.total() == len(risk)
    return used


def test_reasons_are_true_with_a_churn_list_and_a_broken_feed(whole):
    calls, churn, _ = inputs_before(END)
    left_at = churn.set_index("subscriber_id").churned_at
    months = whole.query("select distinct score_month from subscriber_risk").score_month
    used = sum((check_reasons(whole, calls, left_at, month) for month in months), Counter())
    assert len(used) >= 10


def test_reasons_are_true_without_a_churn_list(public_run):
    month = pd.Timestamp("2013-06-01")
    calls = pd.read_parquet(public_file("calls/mathoverflow.parquet")).astype({"caller_id": str, "callee_id": str})
    calls["occurred_at"] = calls.occurred_at.dt.tz_localize(None)
    calls = calls[(calls.occurred_at < month) & (calls.caller_id != calls.callee_id)]
    first_silent_month = calls.groupby("caller_id").occurred_at.max() + pd.DateOffset(months=1)
    assert len(+check_reasons(public_run("mathoverflow"), calls, first_silent_month, month)) >= 5
