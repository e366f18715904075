"""Every reason is read back, and its numbers are worked out again from the raw inputs."""

import re
from collections import Counter

import pandas as pd

from public_data import public_file
from subscribers.risk.small_operator import CUT, END, MID_MONTH, described_inputs, inputs_before, prepaid_inputs

EVENTS = r"(?:calls and messages|call or message|calls?|messages?)"
MADE = r"(?:made|sent)"
LEFT = r"(?:left|gone silent)"
LAST = r"(?P<last_month>[A-Z]\w+)"
GRAPH = r"(?P<graph_months>[A-Z]\w+(?: to [A-Z]\w+)?)"
VOLUME = rf"(?P<volume>\d+|no) {EVENTS} in {LAST}"
AVERAGE = rf"for the average customer who {MADE} any"
TIE = rf"counting any number with \d+ or more {EVENTS}(?:, some each way)?"
ALIKE = r"and in earlier months customers like that left [\d.]+ times as often as the average"
# Each wording, its driver, and what it claims beyond its numbers.
SENTENCES = [
    (rf"Their only regular contact of {GRAPH} has since {LEFT}", "churned_contacts", "contacts == seeds == 1"),
    (
        rf"(?P<seeds>\d+) of their (?P<contacts>\d+) regular contacts of {GRAPH} ha(?:s|ve) since {LEFT}",
        "churned_contacts",
        "seeds > 0",
    ),
    (
        rf"Of the (?P<recent>\d+) {EVENTS} that they {MADE} in the last 6 months, (?P<lost>\d+) "
        rf"went to people who have {LEFT} in the last 3",
        "churned_contacts",
        "lost > 0",
    ),
    (
        rf"They {MADE} {VOLUME}, down from an average of (?P<usual>\d+) a month over (?P<months>\d+) earlier months?",
        "trend",
        "volume < usual",
    ),
    (
        rf"They {MADE} (?P<late>\d+|no) {EVENTS} in {LAST} after the 15th, down from (?P<early>\d+) up to then",
        "trend",
        "late < early",
    ),
    (rf"They {MADE} no {EVENTS} in the (?P<silent>\d+) days up to the end of {LAST}", "recency", "silent > 2"),
    (rf"They {MADE} {VOLUME}, against (?P<mean_volume>\d+) {AVERAGE}", "usage", "volume < mean_volume"),
    (
        rf"Their {EVENTS} in {LAST} went to (?P<callees>\d+) (?:number|different numbers), "
        rf"against (?P<mean_callees>\d+) {AVERAGE}",
        "breadth",
        "callees < mean_callees",
    ),
    (
        rf"Before {LAST} they were active in only (?P<active>\d+) of (?P<months>\d+) recent months?",
        "regularity",
        "active < months",
    ),
    (
        rf"They are new: their {EVENTS} go back only (?P<tenure>\d+) of the (?P<fed>\d+) months on record",
        "newness",
        "tenure < fed",
    ),
    (rf"They had no regular contact in {GRAPH}, {TIE}", "contacts", "contacts == 0"),
    (rf"They had only (?P<contacts>\d+) regular contacts? in {GRAPH}, {TIE}", "contacts", "contacts < 3"),
    (rf"No {EVENTS} of theirs are on record", "none", "tenure == 0"),
    (rf"No one warning sign stands out\. They {MADE} {VOLUME}", "none", "tenure > 0"),
    (rf"No one warning sign stands out, and the log lacks the whole or part of {LAST}", "none", "mean_volume == 0"),
    (r"They have already been silent for (?P<quiet>\d+) days", "silent", "quiet >= 7"),
    (r"They left on (?P<leaves_on>[\d-]+)", "left", "is_unlisted"),
    (
        r"At a value of (?P<worth>\d+), a contact pays from a (?P<needed>[\d.]+)% chance of leaving, "
        r"and theirs is (?P<chance>[\d.]+)%",
        "value",
        "~is_unlisted",
    ),
    (
        r"A value of (?P<worth>\d+) and a (?P<chance>[\d.]+)% chance of leaving put them within the budget",
        "value",
        "~is_unlisted",
    ),
    (r"They fill the budget: too few customers show a warning sign", "none", "~is_unlisted"),
    (
        rf"The roster gives plan as (?P<plan>.+), {ALIKE}",
        "attribute",
        "plan == 'payg'",
    ),
    (
        rf"The roster gives complaints as (?P<complaints>\d+), {ALIKE}",
        "attribute",
        "complaints != '0'",
    ),
]


def months_before(days, month):
    return 12 * (month.year - days.dt.year) + month.month - days.dt.month


def half_up(number):
    return (number + 0.5) // 1


def usage_facts(calls, left_at, month, today):
    quiet = (today - calls[calls.occurred_at < today].groupby("caller_id").occurred_at.max().dt.normalize()).dt.days - 1
    calls = calls.assign(ago=months_before(calls.occurred_at, month)).query("ago >= 1")
    fed = set(calls.ago)
    unbroken = next(ago for ago in range(1, 1000) if ago not in fed) - 1
    recent, last = calls.query("ago <= 6"), calls.query("ago == 1")
    earlier = recent.query("ago > 1").groupby("caller_id")
    leavers = left_at.index[months_before(left_at, month).between(1, 3)]

    days = (month - calls.groupby("caller_id").occurred_at.max().dt.normalize()).dt.days
    first = calls.groupby("caller_id").ago.max()
    months = first.map(lambda ago: len(fed & set(range(2, min(ago, 6) + 1))))
    callees = last.groupby("caller_id").callee_id.nunique()
    return {
        "quiet": quiet,
        "silent": (days - 1).clip(upper=(month - (month - pd.DateOffset(months=unbroken))).days),
        "tenure": first.map(lambda ago: len(fed & set(range(ago + 1)))),
        "fed": len(fed),
        "months": months,
        "active": earlier.ago.nunique(),
        "usual": half_up(earlier.size() / months),
        "volume": last.caller_id.value_counts(),
        "mean_volume": half_up(last.caller_id.value_counts().mean()),
        "callees": callees,
        "mean_callees": half_up(callees.mean()),
        "late": last[last.occurred_at.dt.day > 15].caller_id.value_counts(),
        "early": last[last.occurred_at.dt.day <= 15].caller_id.value_counts(),
        "recent": recent.caller_id.value_counts(),
        "lost": recent[recent.callee_id.isin(leavers)].caller_id.value_counts(),
    }


def graph_facts(calls, left_at, month, is_thin):
    """Ties with anyone, customer or not, who had not left before the seed months."""
    ago = months_before(left_at, month)
    calls = calls[months_before(calls.occurred_at, month).between(3, 5 if is_thin else 3)]
    made = calls.groupby(["caller_id", "callee_id"]).size()
    both = pd.concat([made, made.rename_axis(made.index.names[::-1]).swaplevel()], axis=1).fillna(0)
    ties = both[is_thin | ((both.sum(axis=1) >= 5) & (both.min(axis=1) > 0))].index.to_frame(index=False)
    ties = ties[~ties.callee_id.isin(ago.index[ago > 2])]
    return {
        "contacts": ties.caller_id.value_counts(),
        "seeds": ties[ties.callee_id.isin(ago.index[ago.between(1, 2)])].caller_id.value_counts(),
    }


def check_reasons(results, calls, left_at, month, *, roster=None, customers=None, today=None, is_thin=False):
    """How often each wording was used in the month, having checked every use."""
    month = pd.Timestamp(month)
    risk = results.query(f"from subscriber_risk where score_month = '{month}'").set_index("subscriber_id")
    own = calls if customers is None else calls[calls.caller_id.isin(customers)]
    counts = usage_facts(own, left_at, month, pd.Timestamp(today or month)) | graph_facts(
        calls, left_at, month, is_thin
    )
    facts = pd.DataFrame(counts, risk.index).fillna(0).astype(int)
    names = [(month - pd.DateOffset(months=ago)).month_name() for ago in range(6)]
    facts = facts.assign(
        last_month=names[1],
        graph_months=f"{names[5]} to {names[3]}" if is_thin else names[3],
        leaves_on=left_at.dt.strftime("%Y-%m-%d"),
        is_unlisted=~(risk.should_contact | risk.is_holdout),
        worth=half_up(risk.value).astype(int),
        needed=(100 * risk.break_even_probability).map("{:.1f}".format),
        chance=(100 * risk.savable_probability).map("{:.1f}".format),
        plan=None if roster is None else roster.plan,
        complaints=None if roster is None else roster.complaints.astype(str),
    )

    used = Counter()
    for wording, driver, claim in SENTENCES:
        said = risk[risk.reason.str.fullmatch(wording + r"\.")]
        used[wording] = len(said)
        true = facts.loc[said.index]
        assert set(said.driver) <= {driver}, wording
        assert true.eval(claim, engine="python").all(), wording
        for name in re.compile(wording).groupindex:
            numbers = said.reason.str.extract(wording)[name].replace("no", "0")
            assert numbers.tolist() == true[name].astype(str).tolist(), (wording, name)
    assert used.total() == len(risk)
    assert not risk.reason[risk.should_contact].str.startswith("No ").any()
    return used


def silent_from(calls, month):
    """The first month of each caller's present silence."""
    return calls[calls.occurred_at < month].groupby("caller_id").occurred_at.max() + pd.DateOffset(months=1)


def test_reasons_are_true_with_a_churn_list_and_a_broken_feed(whole):
    calls, churn, roster = inputs_before(END)
    left_at = churn.set_index("subscriber_id").churned_at
    customers = [*roster.subscriber_id, *churn.subscriber_id]
    months = whole.query("select distinct score_month from subscriber_risk").score_month
    used = sum((check_reasons(whole, calls, left_at, month, customers=customers) for month in months), Counter())
    assert len(used) >= 8


def test_reasons_are_true_of_attributes_and_of_a_budget(drawn):
    calls, churn, roster = described_inputs(CUT).values()
    roster, left_at = roster.set_index("subscriber_id"), churn.set_index("subscriber_id").churned_at
    used = "".join(+check_reasons(drawn, calls, left_at, CUT, roster=roster, customers=roster.index))
    assert "gives plan" in used
    assert "within the budget" in used


def test_reasons_are_true_in_mid_month_without_a_churn_list(prepaid):
    calls, roster = prepaid_inputs().values()
    left_at = silent_from(calls[calls.caller_id.isin(roster.subscriber_id)], CUT)
    used = check_reasons(prepaid, calls, left_at, CUT, customers=roster.subscriber_id, today=MID_MONTH)
    assert "already been silent" in "".join(+used)


def test_reasons_are_true_of_real_data(public_run):
    month = "2013-06-01"
    calls = pd.read_parquet(public_file("calls/mathoverflow.parquet")).astype({"caller_id": str, "callee_id": str})
    calls["occurred_at"] = calls.occurred_at.dt.tz_localize(None)
    calls = calls[calls.caller_id != calls.callee_id]
    assert len(+check_reasons(public_run("mathoverflow"), calls, silent_from(calls, month), month, is_thin=True)) >= 5
