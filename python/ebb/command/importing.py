"""`ebb import`: from a community's export to its list of members and its dashboard."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ebb.command.errors import Failed, FolderBusy
from ebb.command.results import DATABASE, RUN_FOLDER, write_dashboard
from ebb.command.scoring import FILE, out_option, score, set_option, suggest, verbose_option
from ebb.command.settings import INPUTS, gather
from ebb.command.terminal import say
from ebb.inputs.importers import KINDS
from ebb.inputs.importers.events import BOTS, DELETED, Refused

if TYPE_CHECKING:
    from ebb.inputs.importers.tally import Tally

SOURCE = click.Path(exists=True, resolve_path=True, path_type=Path)
KEPT = {"bots": BOTS, "deleted": DELETED}
DAY = timedelta(days=1)
UNSCORED = "The events were imported, but not scored."


@click.command("import")
@click.argument("kind", type=click.Choice(list(KINDS)))
@click.argument("sources", metavar="SOURCE...", type=SOURCE, nargs=-1, required=True)
@click.option(
    "--by",
    type=click.Choice(["community", "channel"]),
    help="What to score as a network. [default: as last time, or else community]",
)
@click.option("--keep", type=click.Choice(list(KEPT)), multiple=True, help="Accounts to import all the same.")
@click.option("--complete", is_flag=True, help="The repositories, lists or channels that the export lacks were silent.")
@click.option("--excluded", metavar="PLACE", help=INPUTS["excluded"])
@click.option("--erased", metavar="PLACE", help=INPUTS["erased"])
@click.option(
    "--as-of", metavar="DATE", help="Use only months that end before this day. [default: after the last event]"
)
@click.option("--settings", "file", type=FILE, help="A YAML file of ebb_ vars, as dbt's --vars takes them.")
@set_option
@out_option(RUN_FOLDER)
@verbose_option
def import_export(
    kind: str,
    sources: tuple[Path, ...],
    by: str | None,
    keep: tuple[str, ...],
    complete: bool,
    file: Path | None,
    assignments: tuple[str, ...],
    out: Path,
    verbose: bool,
    **flags: str | None,
) -> None:
    """Read a community's export, score its members and write the dashboard.

    A SOURCE is a file, a zip or a folder. Importing into the same OUT again adds to what is there. Names are kept,
    and message text never is.

    \b
      ebb import slack export.zip
      ebb import git ~/code/server ~/code/client --by channel
    """
    from ebb.inputs.importers import store
    from ebb.inputs.importers.kinds import read_export

    settings = gather(file, assignments, flags)
    if "ebb_events" in settings:
        raise click.UsageError("The events are those of the export. For other events, use `ebb run`.")
    as_of, database = as_of_in(settings), out / DATABASE
    if database.exists() and not store.events_file(out).exists():
        raise Failed(f"{out} holds the results of other data, which an import would mix with. Choose another --out.")

    with holding(out, out / store.FOLDER):
        with counter() as progress:
            options: dict[str, Any] = {"by": by, "keep": [KEPT[name] for name in keep], "has_every_channel": complete}
            options |= {"complete_until": as_of - DAY if as_of else date.min, "progress": progress}
            tally = store.add_events(out, database, kind, read_export(kind, sources), **options)
        if not tally.read:
            raise Refused(f"There is no activity in {named(sources)}. `ebb import {kind}` reads {KINDS[kind]}.")
        print_tally(tally)
        if not (held := store.holdings(out)).events:
            raise Refused("That leaves no event to score.")
        for name in ("erased", "excluded"):
            check_case(out, settings.get(f"ebb_{name}"))
        say(
            f"{store.events_file(out)} holds {held.events:,} events by {held.members:,} members, "
            f"from {held.first_day} to {held.last_day}."
        )

    unfinished = (as_of or held.covered + DAY).replace(day=1)
    next_month = (unfinished + 31 * DAY).replace(day=1)
    if not as_of and unfinished <= held.last_day and next_month <= date.today():
        say(f"{unfinished:%B %Y} counts as unfinished. If the export was made after it, add --as-of {next_month}.")
    if unfinished <= held.first_day and not database.exists() and "ebb_erased" not in settings:
        say("No month is finished yet, so there is nothing to score. Import a later export into the same folder.")
        return

    imported = {"ebb_events": str(store.events_file(out)), "ebb_networks": str(store.networks_file(out))}
    if held.last_day + DAY < unfinished:
        imported["ebb_as_of"] = str(unfinished)
    try:
        score(out, settings={"ebb_members": True} | imported | settings, verbose=verbose)
    except Failed as error:
        raise Failed(f"{UNSCORED} {error.message}") from None
    say(f"The dashboard is {write_dashboard(out)}")
    suggest(out, "ebb export member_risk members.csv --latest", "ebb explain member NAME")


def as_of_in(settings: dict[str, Any]) -> date | None:
    try:
        return date.fromisoformat(str(settings["ebb_as_of"])) if "ebb_as_of" in settings else None
    except ValueError:
        raise click.UsageError(f"--as-of {settings['ebb_as_of']} is not a date such as 2024-07-01.") from None


def check_case(out: Path, place: object) -> None:
    """Addresses and logins are imported in lower case, so a list that spells one otherwise would miss in silence."""
    from ebb.inputs.importers.store import members_among

    if isinstance(place, str) and Path(place).suffix.lower() in (".csv", ".tsv", ".txt") and Path(place).is_file():
        lines = Path(place).read_text(errors="replace").splitlines()[1:]
        rows = [{cell.strip(' "') for cell in re.split("[,;\t]", line)} for line in lines]
        members = members_among(out, {spelling for row in rows for cell in row for spelling in (cell, cell.lower())})
        for number, row in enumerate(rows, start=2):
            if not row & members and {cell.lower() for cell in row} & members:
                raise Failed(f"Write the id on line {number} of {place} in lower case, as it was imported. {UNSCORED}")


def named(sources: tuple[Path, ...]) -> str:
    return str(sources[0]) + (f" and the {len(sources) - 1:,} after it" if sources[1:] else "")


@contextmanager
def holding(out: Path, folder: Path) -> Iterator[None]:
    """Keeps other imports out of the folder, and words whatever stops this one."""
    import duckdb
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", blocking=False):
            yield
    except Timeout:
        raise FolderBusy(f"Another import is writing to {out}. Wait for it to end, or choose another --out.") from None
    except Refused as error:
        raise Failed(f"{error} Nothing was imported.") from None
    except (OSError, duckdb.Error) as error:
        raise Failed(f"Could not import into {out}: {error}") from None


@contextmanager
def counter() -> Iterator[Callable[[int], None]]:
    """Shows how many events have been read, on a terminal only."""
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = (SpinnerColumn(), "Reading the export: {task.completed:,} events", TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task("", total=None)
        yield lambda events: progress.update(task, completed=events)


def print_tally(tally: Tally) -> None:
    say(f"Events in the export: {tally.read:,}", "bold")
    width = len(f"{tally.read:,}")
    say(f"  {tally.added:>{width},} imported")
    if tally.repeated:
        say(f"  {tally.repeated:>{width},} already imported, or in the export twice")
    for reason, events in tally.left_out.most_common():
        busiest = ", ".join(name for name, _ in tally.bots.most_common(3)) if reason == BOTS else ""
        say(f"  {events:>{width},} left out: {reason}" + (f", such as {busiest}" if busiest else ""))
    for note in tally.notes:
        say(f"Note: {note}", "yellow")
