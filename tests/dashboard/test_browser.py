"""Drives the dashboard as a reader would. Expected values are read from the public tables."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from benchmarks.dashboard import NETWORK_TABLES, SUBSCRIBER_TABLES
from results.cases import DYING, latest

NAME = "</script><b>"
ODD_TEXT = """<!--<script> <img src=x> "it's" &amp; 100% #ü var(--card) {{ 7 * 7 }}"""
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def report(reported):
    return reported("demo")[1]


@pytest.fixture(scope="module")
def networks(demo):
    return latest(demo, "network_risk", "watch_rank, churn_probability desc, mau desc, network_id")


@pytest.fixture(scope="module")
def contacts(demo):
    return latest(demo, "contact_list", "contact_rank")


def names(page):
    return page.locator(".shown .long tbody th")


def drawn_charts(page):
    """The charts in view, once each has drawn a series."""
    charts = page.locator(".shown .chart")
    expect(charts.filter(has=page.locator(".scatterlayer .trace path"))).to_have_count(charts.count())
    return charts


def test_the_overview_counts_those_at_risk_and_says_that_the_data_is_synthetic(visit, report, networks):
    page = visit(report)
    expect(page.locator(".headline b").first).to_have_text(str(networks.trend.isin(["fading", "collapsing"]).sum()))
    biggest_rise = networks.loc[networks.probability_change.idxmax()]
    expect(page.locator("[id^=moved] a").first).to_have_text(biggest_rise["name"])
    expect(page.get_by_text("Synthetic data")).to_be_visible()


def test_search_filter_sort_and_download(visit, download, report, networks):
    page = visit(report, "networks")
    view = page.locator("#networks")
    expect(names(page)).to_have_text(list(networks["name"][:25]))
    view.get_by_role("button", name="Show more").click()
    expect(names(page)).to_have_text(list(networks["name"][:125]))

    last = networks.iloc[-1]
    view.get_by_label("Search").fill(f" {last.network_id.upper()}")
    expect(names(page)).to_have_text([last["name"]])
    expect(view.locator(".absent")).to_be_hidden()
    view.get_by_label("Search").fill("no such network")
    expect(view.get_by_role("status")).to_have_text("Nothing matches.")
    expect(view.locator(".absent")).to_contain_text("each network with an event before January 2026")
    view.get_by_label("Search").clear()

    view.get_by_role("button", name="Users in Dec").click()
    assert list(map(int, download(view).mau)) == sorted(networks.mau, reverse=True)
    # Networks without a figure stay at the end in both directions.
    view.get_by_role("button", name="Change in a month").click(click_count=2)
    changes = networks.probability_change.sort_values()
    assert [float(text or "nan") for text in download(view).probability_change] == pytest.approx(
        list(changes), abs=1e-4, nan_ok=True
    )

    trend, segment = networks.trend[0], networks.segment[0]
    view.get_by_label("Trend").select_option(trend.capitalize())
    view.get_by_label("Segment").select_option(segment)
    matching = networks[(networks.trend == trend) & (networks.segment == segment)]
    assert sorted(names(page).all_text_contents()) == sorted(matching["name"])
    assert list(download(view).name) == names(page).all_text_contents()


def test_a_link_survives_being_pasted_and_one_to_an_absent_id_says_why(visit, reported):
    _, report = reported("decline")
    page = visit(report, "networks")
    address = page.get_by_role("link", name=DYING).get_attribute("href")
    assert re.fullmatch(r"#networks/[\w%]+", address, re.ASCII)
    for pasted in (address, f"#networks/{quote(address.split('/')[1])}", f"#networks/{quote(DYING, safe='/#')}"):
        page.goto(report.as_uri() + pasted)
        expect(page.locator(".shown h1")).to_contain_text(DYING)
        page.goto(f"{report.as_uri()}#networks/stead")
        expect(page.locator(".shown .absent")).to_contain_text("No id or name here is exactly “stead”")
        expect(names(page)).to_have_count(0)
    page.goto(f"{report.as_uri()}#subscribers/0123")
    expect(page.locator(".shown .absent")).to_contain_text("ebb explain subscriber")
    page.goto(f"{report.as_uri()}#members/u1")
    expect(page.get_by_text("a view that this report does not have")).to_be_visible()


def test_a_networks_page_shows_its_own_rows(visit, report, demo, networks):
    network = networks.query("status == 'scored' and mau > 100").iloc[0]
    own = f"network_id = '{network.network_id}'"
    page = visit(report, f"networks/{network.network_id}")
    expect(page.locator("#detail .why")).to_have_text(network.reason)
    expect(drawn_charts(page)).to_have_count(3)

    history = demo.query(f"from network_risk where {own} order by score_month")
    users, forecast, _ = json.loads(drawn_charts(page).first.get_attribute("data-figure"))["data"]
    assert users["y"] == list(history.mau)
    assert users["x"][-1] == str(network.score_month.to_period("M") - 1)
    assert (forecast["x"][-1], forecast["y"][-1]) == (f"{network.outcome_month:%Y-%m}", network.forecast_mau)

    feature = page.locator("#detail summary b").first.text_content()
    moves = demo.query(
        f"from network_transitions where {own} and score_month = '{network.score_month}' and feature = '{feature}'"
    ).set_index(["from_state", "to_state"])
    states = ["creator", "replier", "reactor", "inactive"]
    matrix = page.locator(".matrix").first.locator("td[style]").all_inner_texts()
    pairs = [(before, after) for before in states for after in states if moves.transitions[before].sum()]
    for cell, (before, after) in zip(matrix, pairs, strict=True):
        if (seen := moves.transitions[before].sum()) < 20:
            assert cell == f"{moves.transitions[before, after]} of {seen}"
        else:
            assert int(cell.strip("<>%")) / 100 == pytest.approx(moves.probability[before, after], abs=0.01)

    now = f"{own} and feature = '{feature}'"
    counts = demo.query(f"from network_state_counts where {now} order by month desc").iloc[0]
    users = demo.query(f"from network_feature_health where {now} order by score_month desc").mau[0]
    active = counts.creators + counts.repliers + counts.reactors
    expect(page.locator("#detail summary").first).to_contain_text(
        f"{active:,} of {active + counts.inactive:,} recent contributors took part in December 2025, "
        f"and {users - active:,} users only viewed"
    )
    expect(page.locator(".levers li")).to_have_count(len(demo.query(f"from network_levers where {own}")))


def test_a_subscribers_circle_marks_the_churners_and_who_sways_whom(visit, report, demo, contacts):
    influences = demo.query(f"from subscriber_influences where score_month = '{contacts.score_month[0]}'")
    first = contacts[contacts.subscriber_id.isin(influences[influences.hops == 1].subscriber_id)].iloc[0]
    page = visit(report, "subscribers")
    expect(names(page)).to_have_text(list(contacts.subscriber_id[:25]))
    expect(drawn_charts(page)).to_have_count(1)
    page.locator("#subscribers").get_by_label("Search").fill(first.subscriber_id)
    names(page).locator("a").click()

    churners = influences[influences.subscriber_id == first.subscriber_id].churner_id
    expect(page.locator(".circle rect")).to_have_count(len(churners))
    ties = demo.query(
        f"""with edges as (from call_edges where score_month = '{first.score_month}')
        select subscriber_b as contact, status_b as sway from edges where subscriber_a = '{first.subscriber_id}'
        union all select subscriber_a, status_a from edges where subscriber_b = '{first.subscriber_id}'"""
    )
    for tie in ties.itertuples():
        words = "→ them" if tie.sway > 1 else "them →" if tie.sway < 1 else "even"
        expect(page.locator("#detail tr", has_text=tie.contact)).to_contain_text(words)
    # An arrow points along its line, and the subscriber stands at 0,0.
    expect(page.locator(".circle .sways[points$=' 0,0']")).to_have_count(int((ties.sway > 1).sum()))
    expect(page.locator(".circle .sways[points^='0,0 ']")).to_have_count(int((ties.sway < 1).sum()))


def test_the_keyboard_alone_reaches_a_network_and_returns_to_its_row(visit, report, networks):
    page = visit(report)
    name = networks["name"][2]
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Watch list")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type(networks.network_id[2])
    for _ in range(page.locator("#networks :is(select, .download, thead button)").count() + 1):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=name)).to_be_focused()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name=name)).to_be_focused()


def test_every_view_fits_a_dark_phone(visit, report, networks, contacts):
    page = visit(report, viewport=PHONE, color_scheme="dark")
    headings = {
        f"networks/{networks.network_id[0]}": networks["name"][0],
        f"subscribers/{contacts.subscriber_id[0]}": contacts.subscriber_id[0],
        "networks": "Watch list",
        "members": "Members",
        "subscribers": "Contact list",
        "no-such-view": "Who is about to leave",
        "evidence": "How far to trust",
    }
    for view, heading in headings.items():
        page.goto(f"{report.as_uri()}#{view}")
        expect(page.locator(".shown h1")).to_contain_text(heading)
        drawn_charts(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], view
    # Lift, calibration, ROC and precision-recall for each population, and F by step.
    expect(drawn_charts(page)).to_have_count(13)
    card_colour = page.locator(".shown .card").first.evaluate("card => getComputedStyle(card).backgroundColor")
    expect(page.locator(".shown .main-svg").first).to_have_css("background-color", card_colour)


def test_text_from_the_inputs_stays_text(visit, download, altered_report, networks, contacts):
    def rename(connection):
        def update(table, column, old, new):
            connection.execute(f"update {table} set {column} = ? where {column} = ?", [new, old])

        update("network_risk", "name", networks["name"][0], NAME)
        update("network_risk", "segment", networks.segment[0], ODD_TEXT)
        update("network_risk", "reason", networks.reason[0], ODD_TEXT)
        for table in NETWORK_TABLES:
            update(table, "network_id", networks.network_id[0], ODD_TEXT)
            if table not in ("network_risk", "network_health"):
                connection.execute(f"update {table} set feature = feature || ? where network_id = ?", [NAME, ODD_TEXT])
        for table, columns in SUBSCRIBER_TABLES.items():
            for column in columns:
                update(table, column, contacts.subscriber_id[0], NAME)
        connection.execute("update member_risk set user_name = ? where contact_rank = 1", [f"={NAME}"])
        connection.execute("insert into input_quality values ('events', 'unreadable time', 3, ?)", [NAME])

    page = visit(altered_report(rename))
    for list_ in ("watch-list", "contact-list"):
        expect(page.locator(f"[id^=first-{list_}] a").first).to_have_text(NAME)
    expect(page.locator("[id^=first-members] tbody th").first).to_have_text(f"={NAME}")
    assert download(page.locator("[id^=first-members]")).name[0] == f"'={NAME}"
    expect(page.locator("#overview tr", has_text="Unreadable time")).to_contain_text(NAME)

    page.get_by_role("link", name="Open the watch list").click()
    page.locator("#networks").get_by_label("Segment").select_option(ODD_TEXT)
    page.locator("#networks").get_by_label("Search").fill(NAME)
    expect(names(page)).to_have_text([NAME])
    assert download(page.locator("#networks"))[["network_id", "reason"]].values.tolist() == [[ODD_TEXT, ODD_TEXT]]
    names(page).locator("a").click()
    expect(page.locator("#detail h1")).to_contain_text(NAME)
    expect(page.locator("#detail .why")).to_have_text(ODD_TEXT)
    expect(page.locator("#detail summary b").first).to_contain_text(NAME)
    drawn_charts(page)

    page.get_by_role("navigation").get_by_text("Subscribers").click()
    page.locator("#subscribers").get_by_role("link", name=NAME).click()
    expect(page.locator("#detail h1")).to_have_text(NAME)
    expect(page.locator("img, h1 b, a b")).to_have_count(0)
