"""The contact list, and a page for each of the first subscribers on it."""

from collections.abc import Iterator

from markupsafe import Markup

from ebb.dashboard.circles import draw_circle, read_circles
from ebb.dashboard.lists import LONG, MOST_ROWS, SHORT, Pages, draw_list
from ebb.dashboard.rendering import fitting, fragment, size
from ebb.results import Row
from ebb.results.subscribers import CAMPAIGN_COLUMNS, Subscribers
from ebb.results.words import Column, only

MOST_PAGES = 250
# Shown when nobody is worth a contact.
RUNNERS_UP = 20
ABSENT = (
    "This file holds only the subscribers on this list, and the people in their circles. "
    "“ebb explain subscriber ID” says why someone is not on it."
)


def subscribers_view(subscribers: Subscribers, budget: float) -> Row:
    totals, month, columns = subscribers.totals, f"{subscribers.month:%Y-%m}", subscribers.columns
    rows = subscribers.listed(MOST_ROWS if totals["to_contact"] else RUNNERS_UP)
    name, total = (
        f"{'contact-list' if totals['to_contact'] else 'not-to-contact'}-{month}",
        totals["to_contact"] or len(rows),
    )
    drawn = fitting(subscriber_pages(subscribers, rows[:MOST_PAGES]), budget / 2)
    pages = Pages("subscribers", "subscriber_id", {row["subscriber_id"] for row in rows[: len(drawn)]})
    brief = only(columns, "subscriber_id", "churn_probability", "expected_profit", "reason")
    notices = subscribers.listed(MOST_ROWS, "has_given_notice and not has_left")
    notice_columns = [*only(columns, "subscriber_id", "value"), Column("leaves_on", "Leaves on")]
    whole = "ebb export contact_list contact_list.csv"
    left = budget - size(drawn)
    return {
        "pages": drawn,
        "list": rows
        and draw_list(name, rows, columns, pages, shown=LONG, budget=left, total=total, whole=whole, absent=ABSENT),
        "head": rows and draw_list(f"first-{name}", rows[:SHORT], brief, pages, total=total, head_of=name),
        "notices": notices
        and draw_list(f"gave-notice-{month}", notices, notice_columns, total=totals["has_given_notice"]),
        "campaigns": subscribers.campaigns and draw_list("campaigns", subscribers.campaigns, CAMPAIGN_COLUMNS),
    }


def subscriber_pages(subscribers: Subscribers, rows: list[Row]) -> Iterator[Markup]:
    results = subscribers.results
    results.choose("chosen_subscribers", subscriber_id=[row["subscriber_id"] for row in rows])
    has_graph = results.has("call_edges", "subscriber_energy", "subscriber_influences")
    circles = read_circles(results, subscribers.month) if has_graph else {}
    for row in rows:
        id_ = row["subscriber_id"]
        circle = draw_circle(circles[id_], id_) if id_ in circles else None
        yield fragment("subscriber.html", subscribers=subscribers, subscriber=row, circle=circle, has_graph=has_graph)
