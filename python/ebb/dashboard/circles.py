"""The picture of a subscriber's circle: their closest contacts, and the churners just beyond them."""

import cmath
import math
from datetime import date

import networkx as nx

from ebb.results import Results, Row, grouped

MOST_CONTACTS = 12
MOST_CLIQUES = 8
# In the picture's own units, where a person's mark has a radius of 13.
INNER_RING = 105
OUTER_RING = 165
MARGIN = 24
OUTER_SPACING = 0.21  # radians

# Churners and the contacts that lead to one come first, then the heaviest ties.
CONTACTS = """
    with ties as (
        select subscriber_a as subscriber_id, subscriber_b as id, events from call_edges where score_month = $month
        union all
        select subscriber_b, subscriber_a, events from call_edges where score_month = $month
    ),
    contacts as (from ties semi join chosen_subscribers using (subscriber_id)),
    influences as (
        from subscriber_influences semi join chosen_subscribers using (subscriber_id) where score_month = $month
    ),
    churners as (
        select subscriber_id as id from subscriber_energy where score_month = $month and is_seed
        union
        select churner_id from influences
    )
    select
        subscriber_id,
        id,
        id in (from churners) as has_left,
        count(*) over (partition by subscriber_id) as contacts
    from contacts
    left join (select distinct subscriber_id, via_id as id, true as leads_on from influences) using (subscriber_id, id)
    qualify row_number() over (
        partition by subscriber_id order by has_left desc, leads_on nulls last, events desc, id
    ) <= $most
    order by has_left desc, events desc, id
"""
TIES = """
    select one.subscriber_id, subscriber_a, subscriber_b, events, status_a
    from call_edges
    join circle_members as one on subscriber_a = one.id
    join circle_members as other on subscriber_b = other.id and one.subscriber_id = other.subscriber_id
    where score_month = $month
    order by all
"""


def read_circles(results: Results, month: date) -> dict[str, nx.Graph]:
    """A graph for each of the chosen subscribers who has a tie."""
    circles = {}
    for centre, contacts in grouped(results.rows(CONTACTS, month=month, most=MOST_CONTACTS), "subscriber_id").items():
        circles[centre] = nx.Graph(contacts=contacts[0]["contacts"])
        circles[centre].add_node(centre, has_left=False, via=None)
        circles[centre].add_nodes_from((row["id"], {"has_left": row["has_left"], "via": None}) for row in contacts)
    for row in results.rows(
        """from subscriber_influences semi join chosen_subscribers using (subscriber_id)
        where score_month = $month and hops = 2 order by influence_rank""",
        month=month,
    ):
        if row["via_id"] in circles[row["subscriber_id"]]:
            circles[row["subscriber_id"]].add_node(row["churner_id"], has_left=True, via=row["via_id"])

    members = [(centre, member) for centre, circle in circles.items() for member in circle]
    results.choose("circle_members", subscriber_id=[pair[0] for pair in members], id=[pair[1] for pair in members])
    for tie in results.rows(TIES, month=month):
        circle, a, b = circles[tie["subscriber_id"]], tie["subscriber_a"], tie["subscriber_b"]
        # Someone two ties away is drawn with only the tie that leads to them.
        via_a, via_b = circle.nodes[a]["via"], circle.nodes[b]["via"]
        if via_a == b or via_b == a or via_a is via_b is None:
            leader = None if tie["status_a"] == 1 else a if tie["status_a"] > 1 else b
            circle.add_edge(a, b, events=tie["events"], leader=leader)
    return circles


def draw_circle(circle: nx.Graph, centre: str) -> Row:
    """The people, ties and cliques to draw, in a frame with the subscriber at (0, 0)."""
    places = lay_out(circle, centre)
    numbers = {person: number for number, person in enumerate(circle)}
    people = [
        {"id": person, "number": numbers[person], "has_left": facts["has_left"], "via": numbers.get(facts["via"])}
        | {"place": point(places[person])}
        | circle.edges[facts["via"] or centre, person]
        for person, facts in circle.nodes(data=True)
        if person != centre
    ]
    ties = []
    for a, b, tie in circle.edges(data=True):
        start, end = (places[b], places[a]) if tie["leader"] == b else (places[a], places[b])
        is_own = centre in (a, b) or any(circle.nodes[person]["via"] for person in (a, b))
        ties.append(
            {
                "points": " ".join(map(point, (start, (start + end) / 2, end))),
                "is_own": is_own,
                "has_arrow": is_own and tie["leader"] is not None,
                "width": round(min(5, 0.4 + math.sqrt(tie["events"]) / 2.5), 1),
            }
        )
    cliques = [sorted(clique, key=numbers.__getitem__) for clique in nx.find_cliques(circle, [centre])]
    largest = sorted((clique for clique in cliques if len(clique) >= 3), key=lambda clique: (-len(clique), clique))
    across, down = [place.real for place in places.values()], [place.imag for place in places.values()]
    left, top = min(across) - MARGIN, min(down) - MARGIN
    return {
        "people": people,
        "ties": ties,
        "cliques": [outline([places[person] for person in clique]) for clique in largest[:MOST_CLIQUES]],
        "contacts": circle.graph["contacts"],
        "contacts_shown": circle.degree[centre],
        "frame": [round(side) for side in (left, top, max(across) + MARGIN - left, max(down) + MARGIN - top)],
    }


def lay_out(circle: nx.Graph, centre: str) -> dict[str, complex]:
    """Contacts stand evenly on a ring, and each churner two ties away stands behind the contact who knew them."""
    contacts = ring_order(circle, centre)
    places = {centre: 0j}
    for index, contact in enumerate(contacts):
        # Two contacts on opposite sides would hide the tie between them.
        angle = math.tau * index / max(3, len(contacts) | 1) - math.pi / 6
        places[contact] = cmath.rect(INNER_RING, angle)
        beyond = [person for person, via in circle.nodes(data="via") if via == contact]
        for offset, person in enumerate(beyond):
            places[person] = cmath.rect(OUTER_RING, angle + OUTER_SPACING * (offset - (len(beyond) - 1) / 2))
    return places


def ring_order(circle: nx.Graph, centre: str) -> list[str]:
    """Groups of friends stay together, so that a clique's shading covers no stranger. Springs order each group."""
    springs = {person: complex(*place) for person, place in nx.spring_layout(circle, seed=1, weight=None).items()}
    order = []
    for group in sorted(map(sorted, nx.connected_components(circle.subgraph(circle[centre])))):
        offsets = {contact: springs[contact] - springs[centre] for contact in group}
        bearings = [cmath.phase(offset * sum(offsets.values()).conjugate()) for offset in offsets.values()]
        order += [contact for _, contact in sorted(zip(bearings, group, strict=True))]
    return order


def outline(places: list[complex]) -> str:
    middle = sum(places) / len(places)
    return " ".join(point(place) for place in sorted(places, key=lambda place: cmath.phase(place - middle)))


def point(place: complex) -> str:
    return f"{round(place.real)},{round(place.imag)}"
