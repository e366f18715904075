"""What is known of an input before any file is opened: ebb's columns for it, and the user's options."""

import re
from dataclasses import dataclass
from typing import Any, Self

type Reference = str | int | list[str | int] | None


@dataclass(frozen=True)
class Rules:
    input: str
    columns: dict[str, dict[str, Any]]
    evidence: dict[str, dict[str, str]]
    mapped: dict[str, Reference]
    encoding: str
    delimiter: str | None
    date_format: str | None
    decimal_mark: str | None

    @classmethod
    def of(cls, input: str, options: dict[str, Any], definitions: dict[str, Any]) -> Self:
        """`definitions` is the meta of models/staging/_definitions.yml."""
        attributes = {f"attribute_{n}": name for n, name in enumerate(options.get("attributes") or [], start=1)}
        rules = cls(
            input,
            definitions["inputs"][input] | {name: {"type": "label", "required": True} for name in attributes},
            definitions["evidence"],
            (options.get("columns") or {}) | attributes,
            options.get("encoding") or "utf-8",
            options.get("delimiter"),
            options.get("date_format"),
            options.get("decimal_mark"),
        )
        try:
            "a".encode(rules.encoding)
        except LookupError, ValueError:
            raise refusal(
                f"{rules.setting('encoding')} is {rules.encoding!r}. "
                "Set it to the name of an encoding, such as utf-8, windows-1252 or utf-16."
            ) from None
        return rules

    @property
    def required(self) -> list[str]:
        return [name for name, rule in self.columns.items() if rule.get("required")]

    def setting(self, option: str) -> str:
        return f"ebb_{self.input}_{option}"

    def fault(self, file: str, problem: str) -> ValueError:
        return refusal(f"The {self.input} input ({file}) {problem}")

    def wrong_encoding(self, file: str) -> ValueError:
        return self.fault(
            file,
            f"is not {self.encoding} text. Export it again as UTF-8, "
            f"or set {self.setting('encoding')} to its encoding, such as windows-1252 or utf-16.",
        )


class Refusal(ValueError):
    """A fault in the user's input, worded for them."""


def refusal(message: str) -> Refusal:
    """The command finds a message in dbt's log by its prefix, and shows that one line."""
    return Refusal("ebb: " + re.sub(r"[\r\n]+", " ", message))


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
