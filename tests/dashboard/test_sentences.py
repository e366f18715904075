"""On each kind of data, the page's sentences against the tables and raw rows, and its downloads against its lists."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from public_data import public_file
from results.cases import CASES, DYING, LARGE, MONTHS, SIZES, latest

DATA_SETS = ["demo", *CASES, "zulip", "slack_workspace", "nodobo"]
PHONE = {"width": 360, "height": 740}
# Each view's table, its rank, the rows that it lists, and the columns to compare.
LISTS = {
    "networks": ("network_risk", "watch_rank, mau desc, network_id", ["network_id", "reason"]),
    "members": ("member_risk", "contact_rank", ["user_id", "network_id", "reason"]),
    "subscribers": ("subscriber_risk", "contact_rank", ["subscriber_id", "reason"]),
}


def text_of(locator):
    return " ".join(locator.inner_text().split())


def open_view(page, view):
    page.evaluate("view => { location.hash = view }", view)
    expect(page.locator(f".shown#{view}" if "/" not in view else ".shown#detail")).to_be_visible()
    return page.locator(".shown")


def check_networks(run, page):
    risks, said = latest(run, "network_risk"), text_of(open_view(page, "networks"))
    ever = run.query("select count(distinct network_id) as count from network_months")["count"][0]
    census = re.search(r"Scored: (\d+) of (\d+) (?:network|account)s?\.( Of the others.*?\d{4}:.*?\.)?", said)
    others = map(int, re.findall(r"[:;] (\d+)", census[3] or ""))
    assert int(census[1]) == (risks.churn_probability.notna() & ~risks.has_given_notice).sum()
    assert int(census[1]) + sum(others) == int(census[2]) == ever

    for network in risks.nsmallest(2, "watch_rank").itertuples():
        open_view(page, "networks").locator("tbody tr").nth(network.watch_rank - 1).locator("a").click()
        expect(page.locator("#detail .why")).to_have_text(network.reason)
        said = text_of(page.locator("#detail"))
        assert f"Active users in {network.score_month - pd.DateOffset(months=1):%B %Y} {network.mau:,}" in said
        if network.outcome == "cancellation":
            assert f"to {network.outcome_month:%B %Y}" in said
            assert "floor" not in said
        else:
            assert f"in {network.outcome_month:%B %Y} a network's active users number under {network.min_mau}" in said
        assert all(int(gain) >= 1 for gain in re.findall(r"projected engagement by <?(\d+)%", said))
        assert not re.search("Staying power|Expected loss|Nothing stands out|engagement by <", said)


def check_members(run, page):
    risks, said = latest(run, "member_risk"), text_of(open_view(page, "overview"))
    month = risks.score_month[0] - pd.DateOffset(months=1)
    assert (
        f"{risks.churn_probability.sum():,.0f} expected to leave, of the {len(risks):,} members active in {month:%B %Y}"
        in said
    )
    assert f"three of the last six months: {(risks.months_active >= 3).sum():,}" in said


def check_subscribers(run, page):
    risks, said = latest(run, "subscriber_risk"), text_of(open_view(page, "overview"))
    assert (
        f"{len(run['contact_list']):,} of {len(risks):,} subscribers to contact in {risks.score_month[0]:%B %Y}" in said
    )
    if len(run["contact_list"]) and risks.savable_probability.notna().any():
        assert f"after costs: {run['contact_list'].expected_profit.sum():,.0f}" in said
        assert "an offer costs 10, a contact costs 1" in said
    assert ("default of 200" in said) == (not risks.has_own_value.all())

    open_view(page, "subscribers").locator(".long tbody a").first.click()
    subscriber = risks.set_index("subscriber_id").loc[page.locator("#detail h1").inner_text()]
    said = text_of(page.locator("#detail"))
    assert subscriber.reason in said
    assert f"in {subscriber.score_month - pd.DateOffset(months=3):%B %Y}" in said
    assert "flag" not in said


def check_list(run, page, view, download):
    table, order, columns = LISTS[view]
    wanted = latest(run, table, order.replace(",", ", churn_probability desc,", 1))
    if view == "subscribers":
        wanted = wanted[wanted.should_contact] if wanted.should_contact.any() else wanted[:20]
    shown = open_view(page, view).locator(".long")
    rows = download(shown)
    if len(rows) < len(wanted):
        expect(shown).to_contain_text(f"the first {len(rows):,} of {len(wanted):,}")
        wanted = wanted[: len(rows)]
    assert rows[columns].map(lambda text: text.removeprefix("'")).values.tolist() == wanted[columns].values.tolist()
    if "churn_probability" in rows:
        chances = pd.to_numeric(rows.churn_probability)
        assert list(chances) == pytest.approx(list(wanted.churn_probability), abs=1e-4, nan_ok=True)
    expect(shown.locator("td.sentence")).to_have_text(list(rows.reason[:25]))


@pytest.mark.parametrize("name", DATA_SETS)
def test_sentences_and_downloads_agree_with_the_tables(visit, download, reported, name):
    run, report = reported(name)
    page = visit(report, viewport=PHONE)
    views = [view for view, (table, *_) in LISTS.items() if table in run.computed_relations]
    assert {link.get_attribute("href") for link in page.locator("nav a").all()} == {
        f"#{view}" for view in ("overview", *views, "evidence")
    }
    expect(page.locator("#overview .empty")).to_have_count(0)
    for listed in page.locator("#overview .list").all():
        (count,) = re.findall(r"of ([\d,]*\d)", listed.get_by_role("status").inner_text())
        assert f"{len(download(listed)):,}" == count
    for view in views:
        check_list(run, page, view, download)
        {"networks": check_networks, "members": check_members, "subscribers": check_subscribers}[view](run, page)
    for view in ("overview", *views):
        open_view(page, view)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], view


@pytest.mark.parametrize("name", DATA_SETS)
def test_without_javascript_each_list_shows_its_top_rows_and_no_box_is_blank(visit, reported, name):
    page = visit(reported(name)[1], java_script_enabled=False)
    expect(page.locator(".list:visible")).to_have_count(page.locator(".list:has(tbody td:visible)").count())
    expect(page.locator(".long:visible")).to_have_count(page.locator("nav a").count() - 2)
    expect(page.locator(":is(.chart, input, select, .download, .more):visible")).to_have_count(0)
    assert all(text.strip() for text in page.locator(".card:visible").all_inner_texts())
    assert not re.search(r"\b(None|nan)\b(?! of)", page.locator("main").inner_text())


def test_falls_lead_the_watch_list_and_a_cut_list_keeps_the_worst(visit, download, reported):
    page = visit(reported("decline")[1])
    names = download(page.locator("[id^=first-watch-list]")).name.tolist()
    assert names[0] == LARGE
    assert max(names.index(DYING), names.index("fell to 4")) < names.index("growing")
    fallen = page.locator("[id^=newly-under]")
    expect(fallen.locator("tbody a")).to_have_text([f"fell to {now}" for now in range(3, 8)])
    expect(fallen.get_by_role("status")).to_have_text("Showing 5 of 7")
    assert f"of {len(SIZES)} networks fading or collapsing" in text_of(page.locator("#overview"))


def test_where_nobody_has_left_it_speaks_of_no_leavers_and_marks_silence_and_defaults(visit, reported):
    page = visit(reported("decline")[1], "subscribers")
    said = text_of(page.locator("#subscribers"))
    assert "Nobody went silent before October 2025" in said
    assert "leaving means silence: no outgoing call or message in October 2025" in said
    assert "Default value" in said
    assert "leavers" not in said


def test_before_any_outcome_it_counts_those_who_have_left(visit, reported):
    run, report = reported("first_month")
    left = (pd.read_parquet(run.folder / "churn.parquet").churned_at < MONTHS[3]).sum()
    said = text_of(visit(report).locator("#overview"))
    assert f"Before April 2025, {left} subscribers left." in said
    assert "no scored month has a known outcome" in said
    assert "--members" in said


def test_a_model_without_outcomes_is_not_judged_by_another_score(visit, reported):
    run, report = reported("second_month")
    assert latest(run, "subscriber_risk").churn_probability.notna().all()
    assert run["report_verdict"].set_index("population").challenger["subscriber"]
    expect(visit(report).locator("#overview .verdict")).to_contain_text("too new to judge")


def test_a_business_opens_on_value_at_risk_and_the_last_campaign(visit, download, reported):
    run, report = reported("business")
    page = visit(report)
    live = latest(run, "network_risk").query("status == 'scored' and not has_given_notice")
    expect(page.locator(".headline").first).to_contain_text(f"{live.value_at_risk.sum():,.0f} at risk, of a value of")
    assert list(download(page.locator("[id^=first-watch-list]")).network_id[:10]) == list(
        live.nlargest(10, "value_at_risk").network_id
    )
    expect(page.locator(".campaign")).to_contain_text(latest(run, "report_campaign").verdict[0])
    notices = latest(run, "subscriber_risk").query("has_given_notice")
    listed = download(open_view(page, "subscribers").locator("[id^=gave-notice]"))
    assert sorted(listed.subscriber_id) == sorted(notices.subscriber_id) != []


def test_one_community_opens_on_its_members_and_fading_features(visit, download, reported):
    run, report = reported("slack_workspace")
    page = visit(report)
    expect(page.locator("#overview h2").first).to_contain_text("Members")
    events = pd.read_parquet(public_file("communities/slack_workspace.parquet"))
    months = events.occurred_at.dt.strftime("%Y-%m")
    users = events[months == months.max()].groupby("feature").user_id.nunique()
    fading = download(page.locator("[id^=fading-features]"))
    assert len(fading)
    for feature in fading.itertuples():
        assert int(feature.mau) == users.get(feature.feature, 0) < float(feature.earlier_mau)

    page.get_by_role("link", name="See its history").click()
    features = latest(run, "network_feature_health").set_index("feature")
    trends = features.trend.mask((features.trend == "steady") & features.earlier_mau.isna(), "no trend yet")
    assert download(page.locator("#features")).set_index("feature").trend.to_dict() == trends.to_dict()


def test_zulips_watch_list_opens_with_channels_that_shrank(visit, download, reported):
    rows = download(visit(reported("zulip")[1], "networks").locator("#networks .long"))
    assert len(rows) == pd.read_parquet(public_file("communities/zulip.parquet")).network_id.nunique()
    assert all(float(row.mau) < float(row.earlier_mau) for row in rows[:3].itertuples())


def test_nodobos_leavers_went_silent_and_its_values_are_defaults(visit, reported):
    page = visit(reported("nodobo")[1], "subscribers")
    page.locator("#subscribers tbody a").first.click()
    said = text_of(page.locator("#detail"))
    assert "Customer value 200 the default" in said
    assert "leaving means silence" in said
    assert not re.search(r"\b[Ll]eft\b", said)
