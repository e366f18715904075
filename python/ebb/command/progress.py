"""Shows which stage a run has reached, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TimeElapsedColumn

# By a model's folder, the most specific first.
STAGES = {
    "demo": "Simulating data",
    "staging": "Reading inputs",
    "networks/flows": "Counting members",
    "networks/risk": "Estimating network risk",
    "networks": "Scoring networks",
    "subscribers/calls": "Counting calls",
    "subscribers/graph": "Finding ties and cliques",
    "subscribers/risk": "Estimating subscriber risk",
    "subscribers": "Spreading churn energy",
    "members": "Scoring members",
    "studies": "Running the studies",
    "reports": "Evaluating the scores",
    "": "Recording the run",
}


@contextmanager
def stage_display(shown: bool) -> Iterator[Callable[[Any], None]]:
    """A listener for dbt's events that keeps one line of progress up to date."""
    columns = (SpinnerColumn(), "{task.description:<27}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    hidden = not (shown and sys.stderr.isatty())
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=hidden) as progress:
        task = progress.add_task("Starting dbt", total=None)

        def listen(event: Any) -> None:
            if event.info.name == "LogStartLine":
                path = event.data.node_info.node_path.replace("\\", "/")
                stage = next(name for folder, name in STAGES.items() if path.startswith(folder))
                progress.update(task, description=stage, total=event.data.total, completed=event.data.index - 1)

        yield listen
