"""What the commands that score have in common: their options, and a run from the settings to the closing words."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ebb.command.results import FOLDER, RUN_FOLDER, database_in
from ebb.command.summary import print_summary
from ebb.command.terminal import say

FILE = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)
Command = Callable[..., None]

set_option = click.option(
    "--set", "assignments", metavar="NAME=VALUE", multiple=True, help="A setting, such as min_mau=25. May be repeated."
)
verbose_option = click.option("--verbose", "-v", is_flag=True, help="Show dbt's own log.")


def out_option(default: str) -> Callable[[Command], Command]:
    return click.option("--out", type=FOLDER, default=default, show_default=True, help="The folder of the results.")


def score(out: Path, **options: Any) -> None:
    """Runs and publishes. The options are the fields of a Request."""
    from ebb.command.project import Request, run_dbt
    from ebb.command.publish import draft_of

    request = Request(**options)
    with draft_of(out, request.removes_people) as draft:
        notices = run_dbt(request, draft)
    print_summary(out)
    say()
    for notice in notices:
        say(f"Note: {notice}", "yellow")
    say(f"The tables are in {database_in(out)}")


def suggest(out: Path, *commands: str) -> None:
    here = Path.cwd()
    folder = out.relative_to(here) if out.is_relative_to(here) else out
    option = "" if folder == Path(RUN_FOLDER) else f" --out {shlex.quote(folder.as_posix())}"
    for command in commands:
        say(f"Next:  {command}{option}")
