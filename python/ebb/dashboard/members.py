"""The list of members."""

from ebb.dashboard.lists import NO_PAGES, long_list
from ebb.results import Row
from ebb.results.members import Members

MOST_MEMBERS = 5000


def members_view(members: Members, budget: float) -> Row:
    return long_list(
        f"members-{members.month:%Y-%m}",
        members.listed(MOST_MEMBERS),
        members.columns,
        NO_PAGES,
        budget,
        total=members.totals["count"],
        command="ebb export member_risk members.csv --latest",
        absent=f"Only members who were active in {members.last_month:%B %Y} are scored. "
        "“ebb explain member ID” shows anyone's last score.",
    )
