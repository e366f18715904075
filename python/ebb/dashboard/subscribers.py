"""The contact list, and a page for each of the first subscribers on it."""

from collections.abc import Iterator

from markupsafe import Markup

from ebb.dashboard.circles import draw_circle, read_circles
from ebb.dashboard.lists import MOST_ROWS, Pages, long_list, short_list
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
    drawn = fitting(subscriber_pages(subscribers, rows[:MOST_PAGES]), budget / 2)
    pages = Pages("subscribers", "subscriber_id", {row["subscriber_id"] for row in rows[: len(drawn)]})
    notices = subscribers.listed(MOST_ROWS, "has_given_notice and not has_left")
    notice_columns = [*only(columns, "subscriber_id", "value"), Column("leaves_on", "Leaves on", kind="group")]
    return {
        "pages": drawn,
        "notices": short_list(f"gave-notice-{month}", notices, notice_columns),
        "campaigns": short_list("campaigns", subscribers.campaigns, CAMPAIGN_COLUMNS),
    } | long_list(
        f"{'contact-list' if totals['to_contact'] else 'not-to-contact'}-{month}",
        rows,
        columns,
        pages,
        budget - size(drawn),
        total=totals["to_contact"] or len(rows),
        command="ebb export contact_list contact_list.csv",
        absent=ABSENT,
    )


def subscriber_pages(subscribers: Subscribers, rows: list[Row]) -> Iterator[Markup]:
    results = subscribers.results
    results.choose("chosen_subscribers", subscriber_id=[row["subscriber_id"] for row in rows])
    has_graph = results.has("call_edges", "subscriber_energy", "subscriber_influences")
    circles = read_circles(results, subscribers.month) if has_graph else {}
    for row in rows:
        id_ = row["subscriber_id"]
        circle = draw_circle(circles[id_], id_) if id_ in circles else None
        yield fragment("subscriber.html", subscribers=subscribers, subscriber=row, circle=circle, has_graph=has_graph)
