"""Gathers dbt vars from a settings file and from the command line."""

import glob
from collections.abc import Mapping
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


def gather(file: Path | None, assignments: tuple[str, ...], flags: Mapping[str, str | None]) -> dict[str, Any]:
    """The file's settings, overridden by --set and then by their own flags."""
    given = read_yaml(file.read_bytes(), f"--settings {file}") or {} if file else {}
    if not isinstance(given, dict):
        raise click.UsageError(f"{file} must hold one setting a line, such as `ebb_min_mau: 10`.")
    pairs = [*given.items(), *map(read_assignment, assignments), *flags.items()]
    settings = {str(name).removeprefix("ebb_"): value for name, value in pairs if value is not None}
    return {f"ebb_{name}": locate(value) if name in INPUTS else value for name, value in settings.items()}


def read_assignment(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise click.UsageError(f"--set {text} has no value. Write NAME=VALUE, such as min_mau=10.")
    return name, read_yaml(value, f"--set {text}") if value.startswith(("[", "{")) else value


def read_yaml(text: str | bytes, origin: str) -> Any:
    try:
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError) as error:
        raise click.UsageError(f"{origin} is not valid YAML: {error}") from None


def locate(place: Any) -> Any:
    """dbt leaves the current folder, so a file needs its full path. Anything else may name a relation."""
    if isinstance(place, list):
        return [locate(part) for part in place]
    if isinstance(place, str) and ("/" in place or Path(place).exists() or glob.glob(place)):  # noqa: PTH207
        return str(Path(place).expanduser().absolute())
    return place
