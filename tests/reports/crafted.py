"""Builds the reports on tables of scores that a test supplies."""

from risk.rendering import Warehouse

KINDS = {
    "ssa_clique": "method",
    "noisy": "method",
    "constant": "method",
    "coarse": "baseline",
    "backwards": "baseline",
    "hindsight": "retrospective",
    "late": "probability",
    "never": "probability",
}
SCORERS = [{"name": name, "label": f"{name}'s score", "kind": kind} for name, kind in KINDS.items()]


def reports_on(**tables):
    """Both halves have the scorers in KINDS."""
    reports = Warehouse(
        tables,
        settings={"calls": "calls", "members": False},
        subscriber_scorers=lambda: SCORERS,
        network_scorers=lambda: [SCORERS[0] | {"name": "health_ratio"}, *SCORERS[1:]],
    )
    reports.ref("report_curves")
    reports.ref("report_verdict")
    return reports


def as_networks(subscribers):
    """The same scores in network_scores' shape."""
    names = {"subscriber_id": "network_id", "ssa_clique": "health_ratio", "is_seed_neighbour": "has_full_window"}
    return subscribers.rename(columns=names).assign(size_band="mau_under_30")
