"""Gathers dbt vars from a settings file and from the command line."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
import yaml

INPUTS = {
    "events": "Posts, replies, reactions and views: network_id, user_id, occurred_at, event_type.",
    "networks": "Optional: network_id, with name, segment or observed_until.",
    "cancellations": "Optional: network_id, cancelled_at. With it, the risk is that of cancelling.",
    "calls": "Calls and messages: caller_id, callee_id, occurred_at.",
    "churn": "Optional: subscriber_id, churned_at. Without it, silence counts as churn.",
    "subscribers": "Optional roster: subscriber_id, with segment, value or is_target.",
    "contacts": "Optional: subscriber_id, contacted_at, to measure what contacting them achieved.",
    "excluded": "Optional: the id of each bot, staff account or service number.",
    "erased": "Optional: the id of each subscriber or member to remove from everything stored.",
}
TAKEN_NAMES = {"ebb", "main", "memory", "system", "temp"}


def gather(file: Path | None, assignments: tuple[str, ...], flags: Mapping[str, Any]) -> dict[str, Any]:
    """The file's settings, overridden by --set and then by their own flags."""
    given = read_yaml(file.read_bytes(), f"--settings {file}") or {} if file else {}
    if not isinstance(given, dict):
        raise click.UsageError(f"{file} must hold one setting a line, such as `ebb_min_mau: 25`.")
    pairs = [*given.items(), *map(read_assignment, assignments), *flags.items()]
    settings = {str(name).removeprefix("ebb_"): value for name, value in pairs if value is not None}
    return {f"ebb_{name}": locate(value) if name in INPUTS else value for name, value in settings.items()}


def read_assignment(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.UsageError(f"--set {text} has no value. Write NAME=VALUE, such as min_mau=25.")
    return name, read_yaml(value, f"--set {text}") if value.startswith(("[", "{")) else value


def read_yaml(text: str | bytes, origin: str) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise click.UsageError(f"{origin} is not valid YAML: {error}") from None


def locate(place: Any) -> Any:
    """dbt leaves the current folder, so a file needs its full path. Anything else is a URL, `none` or a relation."""
    if isinstance(place, list):
        return [locate(part) for part in place]
    if not isinstance(place, str) or "://" in place or place.lower() == "none":
        return place
    if Path(place).exists() or (re.search(r"[/\\*?\[#]", place) and '"' not in place):
        return str((Path(place).expanduser() if place.startswith("~/") else Path(place)).absolute())
    return place


def name_attachments(files: Sequence[Path]) -> dict[str, Path]:
    """Each file under the name that DuckDB gives it, which its own views use, unless that name is taken."""
    attached: dict[str, Path] = {}
    for file in dict.fromkeys(files):
        name = name_of(file)
        if name.lower() in (name_of(other).lower() for other in attached.values()):
            raise click.UsageError(f"Two attached files would both be called {name}. Rename one of them.")
        attached[f"attached_{name}" if name.lower() in TAKEN_NAMES else name] = file
    return attached


def with_attachments(settings: Mapping[str, Any], attached: Mapping[str, Path]) -> dict[str, Any]:
    """Turns each input written as `<file's name>.<schema>.<table>` into SQL, whatever the file is called."""

    def as_sql(place: Any) -> Any:
        if isinstance(place, list):
            return [as_sql(part) for part in place]
        database, dot, table = str(place).partition(".")
        for alias, file in attached.items():
            if dot and database in (name_of(file), quoted(name_of(file))):
                return f"{quoted(alias)}.{table}"
        return place

    return {name: as_sql(value) if name.removeprefix("ebb_") in INPUTS else value for name, value in settings.items()}


def name_of(file: Path) -> str:
    return file.name.lstrip(".").partition(".")[0]


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
