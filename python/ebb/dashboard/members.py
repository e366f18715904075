"""The list of members."""

from ebb.dashboard.lists import LONG, SHORT, draw_list
from ebb.results import Row
from ebb.results.members import Members
from ebb.results.words import only

MOST_MEMBERS = 5000


def members_view(members: Members, budget: float) -> Row:
    rows, name, total = members.listed(MOST_MEMBERS), f"members-{members.month:%Y-%m}", members.totals["count"]
    absent = (
        f"Only members who were active in {members.last_month:%B %Y} are scored. "
        "“ebb explain member ID” shows anyone's last score."
    )
    whole = "ebb export member_risk members.csv --latest"
    brief = only(members.columns, "name", "network", "churn_probability", "reason")
    return {
        "list": draw_list(
            name, rows, members.columns, shown=LONG, budget=budget, total=total, whole=whole, absent=absent
        ),
        "head": draw_list(f"first-{name}", rows[:SHORT], brief, total=total, head_of=name),
        "pages": [],
    }
