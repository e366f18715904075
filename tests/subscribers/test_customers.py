"""Who is a customer, who has left or come back, and who can still be kept: on a log small enough to follow by hand."""

import pandas as pd
import pytest

from harness import refusal, score

LISTS = ["+contact_list", "+subscriber_risk_published", "+subscriber_energy"]
ALL_YEAR = range(1, 10)
NOTICE = f"{pd.Timestamp.now().year + 2}-01-31"
# The months of 2024 in which each customer calls an outside number.
CALLING = {
    "ON-steady": ALL_YEAR,
    "ON-waning": ALL_YEAR,
    "ON-back": [1, 2, 5, 6, 7, 8, 9],
    "ON-twice": range(1, 8),
    "ON-lingering": ALL_YEAR,
    "ON-ported": [1, 2],
    "ON-just-left": ALL_YEAR,
    "ON-notice": ALL_YEAR,
}
LEAVING = [
    ("ON-back", "2024-02-20"),
    ("ON-twice", "2024-02-10"),
    ("ON-twice", "2024-07-20"),
    ("ON-lingering", "2024-03-05"),
    ("ON-lingering", "2024-04-05"),
    ("ON-ported", "2024-02-25"),
    ("ON-just-left", "2024-10-03"),
    ("ON-notice", NOTICE),
]


def ringing(caller, callee, months, days=(2, 9, 16, 23, 28)):
    return [(caller, callee, f"2024-{month:02}-{day:02} 12:00:00") for month in months for day in days]


def write(folder, months=ALL_YEAR, leaving=LEAVING):
    rows = [row for who, when in CALLING.items() for row in ringing(who, "OFF-1", when)]
    rows += ringing("OFF-1", "ON-steady", ALL_YEAR) + ringing("ON-waning", "OFF-2", range(1, 9), range(1, 28))
    rows += ringing("ON-twice", "ON-steady", [1, 5]) + ringing("ON-steady", "ON-twice", [1, 5])
    # Now with another operator, it is logged only when it rings a customer.
    rows += ringing("ON-ported", "ON-steady", [6, 7, 8, 9])
    calls = pd.DataFrame(rows, columns=["caller_id", "callee_id", "occurred_at"])
    calls[pd.to_datetime(calls.occurred_at).dt.month.isin(months)].to_csv(folder / "calls.csv", index=False)
    pd.DataFrame(leaving, columns=["subscriber_id", "churned_at"]).to_csv(folder / "churn.csv", index=False)
    return {"calls": folder / "calls.csv", "churn": folder / "churn.csv", "select": LISTS}


@pytest.fixture(scope="module")
def results(once):
    return once("customers", lambda folder: score(folder, customers="ON", contact_budget=10, **write(folder)))


def months_of(results, relation, who, condition="true"):
    query = f"select distinct month(score_month) as n from {relation} where subscriber_id = '{who}' and {condition}"
    return sorted(results.query(query).n)


def test_a_log_that_does_not_say_who_is_a_customer_is_refused_with_the_churn_lists_prefix(tmp_path):
    message = " ".join(refusal(tmp_path, customers=None, **write(tmp_path)).split())
    assert "Who is a customer?" in message
    assert "starts with ON-, as do 8 of the 10 ids in the calls: try customers=ON-." in message
    assert not (tmp_path / "ebb.duckdb").exists()


def test_a_prefix_that_no_caller_has_is_refused(tmp_path):
    assert "No caller has an id that starts with on'" in refusal(tmp_path, customers="on'", **write(tmp_path))


def test_outsiders_are_contacts_but_are_never_ranked_or_seeds(results):
    outsiders = results["subscriber_energy"].query("not is_customer")
    assert set(outsiders.subscriber_id) == {"OFF-1"}
    assert not (outsiders.is_ranked | outsiders.is_seed).any()
    assert results["subscriber_risk"].subscriber_id.str.startswith("ON").all()


def test_a_return_shows_in_calls_after_a_silence_or_before_a_further_leaving(results):
    spells = results.query(
        "select subscriber_id, left_on::text, coalesce(return_month::text, '') from subscriber_absences"
    )
    assert set(spells.itertuples(index=False, name=None)) == {
        ("ON-back", "2024-02-20", "2024-05-01"),
        ("ON-twice", "2024-02-10", "2024-04-01"),
        ("ON-twice", "2024-07-20", ""),
        ("ON-lingering", "2024-03-05", ""),
        ("ON-ported", "2024-02-25", ""),
        ("ON-just-left", "2024-10-03", ""),
        ("ON-notice", NOTICE, ""),
    }


def test_someone_who_comes_back_is_ranked_churns_and_is_a_seed_again(results):
    assert months_of(results, "subscriber_risk", "ON-back") == [6, 7, 8, 9, 10]
    assert months_of(results, "subscriber_risk", "ON-twice") == [5, 6, 7]
    assert months_of(results, "subscriber_outcomes", "ON-twice", "churned") == [7]
    assert months_of(results, "subscriber_energy", "ON-twice", "is_seed") == [4, 8]


def test_those_who_left_or_gave_notice_are_marked_and_kept_off_even_a_generous_list(results):
    risk = results.query("from subscriber_risk where score_month = '2024-10-01' order by contact_rank")
    assert (
        set(results["contact_list"].subscriber_id)
        == set(risk.subscriber_id[:3])
        == {"ON-steady", "ON-waning", "ON-back"}
    )
    assert risk[3:][["subscriber_id", "has_left", "has_given_notice", "reason"]].to_numpy().tolist() == [
        ["ON-just-left", True, False, "They left on 2024-10-03."],
        ["ON-notice", False, True, f"They have given notice, for {NOTICE}."],
    ]
    assert "1 who have left, 1 who have given notice" in results.output


def test_with_too_few_leavers_to_learn_from_the_fading_come_first(results):
    first = results.query("from contact_list order by contact_rank").iloc[0]
    assert first.subscriber_id == "ON-waning"
    assert first.reason == "They made 5 calls in September, down from an average of 32 a month over 5 earlier months."


def test_the_papers_design_of_one_month_of_calls_still_gives_a_list(tmp_path):
    paper = score(tmp_path, customers="ON", as_of="2024-04-01", contact_budget=1, **write(tmp_path, [1], LEAVING[:3]))
    (listed,) = paper["contact_list"].itertuples()
    assert (listed.subscriber_id, listed.reason) == (
        "ON-steady",
        "1 of their 2 regular contacts of January has since left.",
    )
    assert set(paper["subscriber_risk_published"].score_month) == {pd.Timestamp("2024-04-01")}
