"""Plotly figures, as plain dicts. The page swaps each `var(--name)` for that colour of its light or dark theme.

Plotly reads its labels as markup, so no text from an input goes into a figure.
"""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from ebb.results import Row
from ebb.results.words import shift

Figure = dict[str, Any]

AXIS = {
    "automargin": True,
    "fixedrange": True,
    "gridcolor": "var(--grid)",
    "linecolor": "var(--rule)",
    "zerolinecolor": "var(--rule)",
    "title": {"standoff": 8},
}
# A series differs from the others in its dashes as well as its colour.
LINES = [
    {"color": f"var(--series-{number})", "dash": dash, "width": 2.5}
    for number, dash in enumerate(["solid", "8px,4px", "2px,3px", "10px,3px,2px,3px"], 1)
]
THEME = {
    "layout": {
        "paper_bgcolor": "var(--card)",
        "plot_bgcolor": "var(--card)",
        "font": {"family": "system-ui, sans-serif", "size": 12, "color": "var(--muted)"},
        "margin": {"l": 8, "r": 26, "t": 8, "b": 8},
        "dragmode": False,
        "hovermode": "x unified",
        "hoverlabel": {"bgcolor": "var(--card)", "font": {"color": "var(--ink)"}, "namelength": -1},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "itemwidth": 30},
        "xaxis": AXIS | {"showgrid": False, "showline": True, "zeroline": False, "ticks": "outside"},
        "yaxis": AXIS | {"rangemode": "tozero", "ticklabelstandoff": 4},
    },
    "data": {
        "scatter": [{"mode": "lines", "line": line, "marker": {"size": 5, "color": line["color"]}} for line in LINES]
    },
}


def rounded(values: Iterable[float | None], digits: int = 4) -> list[float | None]:
    return [None if value is None else round(value, digits) for value in values]


def axis(title: str, number_format: str = "", **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "tickformat": number_format} | more


def month_labels(*months: date) -> list[str]:
    return [f"{month:%Y-%m}" for month in months]


def month_axis(first: date, last: date) -> dict[str, Any]:
    """Ticks on whole months. Left to itself, Plotly ticks a short span by weeks and repeats the labels."""
    span = 12 * (last.year - first.year) + last.month - first.month
    step = 1 if span <= 4 else 3 if span <= 13 else 6 if span <= 27 else 12
    return {"type": "date", "tickformat": "%b<br>%Y", "hoverformat": "%B %Y", "dtick": f"M{step}", "tickangle": 0}


def guide(name: str, x: Sequence[Any], y: Sequence[float]) -> dict[str, Any]:
    """A thin line to compare the series with."""
    line = {"color": "var(--muted)", "width": 1, "dash": "solid"}
    return {"name": name, "x": x, "y": y, "line": line, "hoverinfo": "skip"}


def curves(series: dict[str, list[Row]], x: str, y: str, from_origin: bool = False) -> list[dict[str, Any]]:
    """One line for each named list of rows."""
    start = [0.0] if from_origin else []
    return [
        {
            "name": name,
            "x": rounded(start + [row[x] for row in rows], 6),
            "y": rounded(start + [row[y] for row in rows]),
        }
        for name, rows in series.items()
    ]


def figure(traces: list[dict[str, Any]], xaxis: dict[str, Any], yaxis: dict[str, Any], **more: Any) -> Figure:
    return {"data": traces, "layout": {"xaxis": xaxis, "yaxis": yaxis} | more}


def monthly(name: str, values: dict[date, float | None]) -> dict[str, Any]:
    """A line over the months, broken where one has no value."""
    months = [min(values)]
    while months[-1] < max(values):
        months.append(shift(months[-1], 1))
    y = rounded(map(values.get, months), 3)
    return {"name": name, "x": month_labels(*months), "y": y, "mode": "lines+markers"}


def history(months: list[Row], column: str, name: str, **yaxis: Any) -> Figure | None:
    """One column over the score months, if it ever has a value."""
    values = {row["score_month"]: row[column] for row in months}
    if all(value is None for value in values.values()):
        return None
    return figure([monthly(name, values)], month_axis(min(values), max(values)), yaxis)


def active_users(months: list[Row], network: Row) -> Figure:
    """MAU in the months it was counted in, then the forecast with its interval, over the floor."""
    # A month with no feed is unknown, not empty.
    counts = {shift(row["score_month"], -1): row["mau"] if row["trend"] else None for row in months}
    traces = [monthly("Active users", counts) | {"showlegend": False}]
    first, last = min(counts), max(counts)
    if network["forecast_mau"] is not None:
        low, middle, high = (round(network[f"forecast_mau{end}"]) for end in ("_low", "", "_high"))
        now, last = last, network["outcome_month"]
        spread = {"array": [0, high - middle], "arrayminus": [0, middle - low], "color": "var(--series-2)"}
        forecast = {"name": "Forecast", "x": month_labels(now, last), "y": [network["mau"], middle], "error_y": spread}
        traces.append(forecast | {"mode": "lines+markers", "marker": {"size": [0, 9]}, "hoverinfo": "skip"})
    if network["min_mau"] is not None:
        traces.append(guide(f"Floor of {network['min_mau']:,}", month_labels(first, last), [network["min_mau"]] * 2))
    return figure(traces, month_axis(first, last), {"tickformat": ",~f"}, showlegend=True)
