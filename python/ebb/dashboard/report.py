"""Puts the page together."""

import base64
import hashlib
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import duckdb
from plotly.offline import get_plotlyjs

from ebb.dashboard import charts
from ebb.dashboard.evidence import evidence_view
from ebb.dashboard.lists import LONG, short_list
from ebb.dashboard.members import members_view
from ebb.dashboard.networks import networks_view
from ebb.dashboard.rendering import TEMPLATES
from ebb.dashboard.subscribers import subscribers_view
from ebb.results import Results, Row
from ebb.results.members import Members
from ebb.results.networks import Networks
from ebb.results.population import Outdated, Population
from ebb.results.subscribers import Subscribers
from ebb.results.words import Column, sentence_case, whole

# With the evidence, the short lists and Plotly's 5 MB, this keeps the file under 15 MB.
BYTES = 9_000_000
# Each view, and its share of those bytes.
VIEWS: dict[str, tuple[Callable[[Any, float], Row], int]] = {
    "network": (networks_view, 7),
    "member": (members_view, 1),
    "subscriber": (subscribers_view, 2),
}
PROBLEM_COLUMNS = [
    Column("finding", "Finding", sentence_case, "title"),
    Column("input", "Input", kind="group"),
    Column("row_count", "Rows", lambda count: whole(count or None)),
    Column("example", "Example", lambda text: (text or "")[:300], "sentence"),
]


def write_report(database: Path, file: Path) -> None:
    """Writes the dashboard of a DuckDB database's tables. The same tables give the same bytes."""
    scripts = {"plotly": get_plotlyjs(), "page": own_file("page.js")}
    with duckdb.connect(database, read_only=True) as connection:
        results = Results(connection)
        problems = results.rows("from input_quality order by all") if results.has("input_quality") else None
        page = TEMPLATES.get_template("page.html").render(
            run=results.run(),
            views=views_of(results),
            problems=problems,
            problem_list=short_list("input-findings", problems or [], PROBLEM_COLUMNS, shown=LONG),
            chart_theme=charts.THEME,
            style=own_file("page.css"),
            scripts=scripts,
            script_hashes=map(fingerprint, scripts.values()),
        )
    file.write_bytes(page.encode())


def views_of(results: Results) -> list[Row]:
    """One for each population in use. With a single network, its members come first."""
    networks, members = Networks(results), Members(results)
    is_single = not networks.obstacle and networks.totals["count"] == 1
    everyone: list[Population] = [*((members, networks) if is_single else (networks, members)), Subscribers(results)]
    in_use = [population for population in everyone if population.is_in_use]
    if in_use and all(population.is_outdated for population in in_use):
        raise Outdated(in_use[0].obstacle)
    shares = sum(VIEWS[population.name][1] for population in in_use)
    views = []
    for population in in_use:
        build, share = VIEWS[population.name]
        view: Row = {
            "id": f"{population.name}s",
            "title": f"{population.name.capitalize()}s",
            "of": population,
            "pages": [],
        }
        if not population.obstacle:
            view |= build(population, BYTES * share / shares) | {"evidence": evidence_view(results, population.name)}
        views.append(view)
    return views


def fingerprint(script: str) -> str:
    """What the Content-Security-Policy knows a script by. No other script may run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def own_file(name: str) -> str:
    return (files(__package__) / "templates" / name).read_text(encoding="utf-8")
