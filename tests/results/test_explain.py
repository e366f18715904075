"""`ebb explain`, against the tables and the raw rows."""

import re
import subprocess
import sys

import pandas as pd
import pytest

from harness import PROJECT, ebb
from results.cases import CALL_MONTHS, MONTHS, case, latest


@pytest.fixture(scope="module")
def business(once):
    return case(once, "business")


def explain(run, *arguments, exit_code=0):
    outcome = ebb("explain", "--out", run.folder, *arguments)
    assert outcome.exit_code == exit_code, outcome.output
    return outcome.output


def test_a_network_has_its_risk_its_reason_and_its_levers(demo):
    network = demo.query(
        """from network_levers join network_risk using (network_id, score_month)
        where churn_probability between 0.02 and 0.98 order by all"""
    ).iloc[0]
    output = explain(demo, "network", network.network_id)
    for expected in (
        f"Chance of churn: {network.churn_probability:.0%}",
        f"in {network.outcome_month:%B %Y}",
        f"under {network.min_mau} (the floor)",
        network.reason,
        f"against {network.peer_probability:.1%}",
    ):
        assert expected in output


def test_an_account_is_found_by_its_name_unless_two_share_it(business):
    account = latest(business, "network_risk", "watch_rank").query("name.str.startswith('Company')").iloc[0]
    output = explain(business, "network", account["name"].upper())
    assert output == explain(business, "network", account.network_id)
    assert f"Value at risk: {account.value_at_risk:,.0f}, of a value of {account.value:,.0f}" in output
    assert "'acct00', 'acct01'" in explain(business, "network", "Twin", exit_code=4)
    assert "'acct17' ('Company 17')" in explain(business, "network", "Compny 17", exit_code=4)


def test_a_member_has_their_risk_and_their_months(demo):
    member = latest(demo, "member_risk", "contact_rank").iloc[0]
    output = explain(demo, "member", member.user_id, "--network", member.network_id)
    for expected in (member.reason, "Number 1 on the list", "no activity here from January to March 2026"):
        assert expected in output
    assert re.search(rf"December 2025 +{member.events:,} +{member.active_days} ", output)
    assert explain(demo, "member", member.user_id).startswith(output)
    assert repr(member.network_id) in explain(demo, "member", member.user_id, "--network", "other", exit_code=4)


def test_a_subscriber_has_their_usage_value_and_profit(business):
    first = business.query("from contact_list order by contact_rank").iloc[0]
    output = explain(business, "subscriber", first.subscriber_id)
    calls = pd.read_parquet(business.folder / "calls.parquet").query("caller_id == @first.subscriber_id")
    for month in MONTHS[CALL_MONTHS - 6 : CALL_MONTHS]:
        assert re.search(rf"\n{month:%B %Y} +{(calls.occurred_at.dt.month == month.month).sum()} ", output)
    for expected in (
        first.reason,
        f"Value: {first.value:,.0f}.",
        f"Expected profit from a contact: {first.expected_profit:,.0f}.",
        f"Rank {first.contact_rank}: contact them",
    ):
        assert expected in output
    assert "predicts churn" not in output
    assert explain(business, "subscriber", first.subscriber_id.replace("+44", "0")) == output


@pytest.mark.parametrize("month", ["January", "July"])
def test_a_leaver_has_their_date_whether_or_not_they_were_ever_scored(business, month):
    churn = pd.read_parquet(business.folder / "churn.parquet")
    leaver = churn[churn.churned_at.dt.month_name() == month].subscriber_id.iloc[0]
    output = explain(business, "subscriber", leaver)
    assert f"leaving on 13 {month} 2025" in output
    assert "contact them" not in output


def test_someone_held_back_is_not_to_be_contacted(business):
    held = latest(business, "subscriber_risk").query("is_holdout").subscriber_id.iloc[0]
    assert "held back as a control" in explain(business, "subscriber", held)


def test_mistakes_have_a_message_and_an_exit_code(business):
    assert "most similar ids: 'acct05'" in explain(business, "network", "acct05'", exit_code=4)
    assert "--members" in explain(business, "member", "u1", exit_code=4)
    assert "--network goes with" in explain(business, "network", "acct05", "--network", "x", exit_code=2)


def test_explain_does_not_start_dbt(demo):
    check = "import sys; from ebb.command.main import main; main(sys.argv[1:], standalone_mode=False); "
    check += "assert not {'dbt', 'numba', 'sklearn'} & set(sys.modules)"
    arguments = ["explain", "network", "network-00001", "--out", demo.folder]
    subprocess.run([sys.executable, "-c", check, *arguments], cwd=PROJECT / "python", check=True)
