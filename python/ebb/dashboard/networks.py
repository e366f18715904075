"""The watch list, and a page for each of the networks that matter most."""

from collections.abc import Iterator

from markupsafe import Markup

from ebb.dashboard import charts
from ebb.dashboard.lists import LONG, MOST_ROWS, Pages, long_list, short_list
from ebb.dashboard.rendering import fitting, fragment, size
from ebb.results import Row, grouped
from ebb.results.members import HINT, Members
from ebb.results.networks import Networks
from ebb.results.words import only

MOST_PAGES = 1000
MOST_CHAINS = 6
MONTHS_SHOWN = 36
# The smallest change of probability that counts as a move.
MOVE = 0.05


def networks_view(networks: Networks, budget: float) -> Row:
    totals, month, columns = networks.totals, f"{networks.month:%Y-%m}", networks.columns
    rows = networks.listed(MOST_ROWS)
    drawn = fitting(network_pages(networks, rows[:MOST_PAGES]), 0.4 * budget)
    pages = Pages("networks", "network_id", {row["network_id"] for row in rows[: len(drawn)]})
    fallen, fallen_columns = networks.newly_under_floor()
    moved = networks.listed(where=f"abs(probability_change) >= {MOVE}", order="probability_change desc,")
    moved_columns = only(columns, "network_id", "name", "churn_probability", "probability_change")
    fading = networks.fading_features() if totals["count"] == 1 else []
    return {
        "title": networks.noun.capitalize() + "s" * (totals["count"] > 1),
        "only": rows[0] if totals["count"] == 1 else None,
        "hint": "" if Members(networks.results).is_in_use else HINT,
        "pages": drawn,
        "fallen": short_list(f"newly-under-floor-{month}", fallen, fallen_columns, pages),
        "moved": short_list(f"moved-{month}", moved, moved_columns, pages),
        "fading": short_list(f"fading-features-{month}", fading, networks.feature_columns, shown=LONG),
    } | long_list(
        f"watch-list-{month}",
        rows,
        columns,
        pages,
        budget - size(drawn),
        total=totals["count"],
        command="ebb export network_risk networks.csv --latest",
        absent=f"Scored or not, each {networks.noun} with an event before {networks.month:%B %Y} is counted here.",
    )


def network_pages(networks: Networks, rows: list[Row]) -> Iterator[Markup]:
    details = networks.details(rows, MONTHS_SHOWN)
    chains = grouped(read_chains(networks), "network_id")
    for network in rows:
        own = details[network["network_id"]]
        months, features = own["history"], [row for row in own["features"] if row["feature"] != "all"]
        yield fragment(
            "network.html",
            networks=networks,
            network=network,
            ratio=months[-1]["health_ratio"],
            users_chart=charts.active_users(months, network),
            risk_chart=charts.history(months, "churn_probability", "Chance", tickformat=".0%", range=[-0.03, 1.03]),
            ratio_chart=charts.history(months, "health_ratio", "Health Ratio", hoverformat=".2f"),
            features=short_list("features", features, networks.feature_columns, shown=LONG),
            chains=chains[network["network_id"]][:MOST_CHAINS],
            chain_count=len(chains[network["network_id"]]),
            levers=own["levers"],
        )


def read_chains(networks: Networks) -> list[Row]:
    """Each chosen network's features that have contributors, most used first, with their moves between roles."""
    if not networks.results.has("network_transitions", "network_feature_health", "network_state_counts"):
        return []
    return networks.rows(
        """with moves as (
            select network_id, feature, map_from_entries(list((from_state || '>' || to_state, transitions))) as moves
            from network_transitions semi join chosen_networks using (network_id)
            where score_month = $month group by all
        )
        select health.*, creators, repliers, reactors, inactive, moves
        from moves
        join (from network_feature_health where score_month = $month) as health using (network_id, feature)
        join (from network_state_counts where month = $last_month) using (network_id, feature)
        where creators + repliers + reactors + inactive > 0
        order by health.mau desc, feature""",
        last_month=networks.last_month,
    )
