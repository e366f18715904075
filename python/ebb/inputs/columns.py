"""Which of a file's columns is which of ebb's."""

import re
from dataclasses import dataclass, field
from textwrap import shorten

from ebb.inputs.rules import Reference, Rules

CLOCK = re.compile(r"\d{1,2}[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)? ?(?:[AaPp][Mm])? ?(?:Z|UTC|GMT|[-+][\d:]+)?|\d{1,6}")


@dataclass
class Column:
    """`values` are those of its first rows, as text. A column that joins a date and a time keeps the date's."""

    name: str
    sql: str
    kind: str = "text"
    values: list[str] = field(default_factory=list)


def kind_of(duckdb_type: str, rules: Rules) -> str:
    return next(kind for kind, pattern in rules.evidence["kind"].items() if re.fullmatch(pattern, duckdb_type.lower()))


def key(name: object) -> str:
    """One name for "User ID", userId and user_id."""
    return re.sub(r"[\W_]", "", str(name).lower())


def references(mapped: Reference) -> list[str | int]:
    return [] if mapped is None else mapped if isinstance(mapped, list) else [mapped]


def candidates(names: list[str], rules: Rules) -> dict[str, list[int]]:
    """For each of ebb's columns, the places of those that could be it: the mapped, its namesake, or its synonyms."""
    keys = [key(name) for name in names]

    def places(reference: str | int) -> list[int]:
        if isinstance(reference, int):
            return [reference - 1] if 0 < reference <= len(names) else []
        exact = [at for at, name in enumerate(names) if name == reference]
        return exact or [at for at, their in enumerate(keys) if their and their == key(reference)]

    found = {
        name: [at for reference in references(mapped) for at in places(reference)]
        for name, mapped in rules.mapped.items()
    }
    taken = {at for name, chosen in found.items() if not name.startswith("attribute_") for at in chosen}
    for name, rule in rules.columns.items():
        if name not in found:
            free = [(at, their) for at, their in enumerate(keys) if at not in taken]
            synonyms = rule["also"].replace("_", "").split()
            found[name] = [at for at, their in free if their == key(name)] or [
                at for synonym in synonyms for at, their in free if their == synonym
            ]
    return found


def match_columns(file: str, own: list[Column], folders: list[Column], rules: Rules) -> dict[str, Column]:
    """Their column for each of ebb's that they have. A folder counts only where the file has no such column."""
    in_file = candidates([column.name for column in own], rules)
    in_folders = candidates([column.name for column in folders], rules)
    matched = {}
    for name, rule in rules.columns.items():
        found = [own[at] for at in in_file[name]] or [folders[at] for at in in_folders[name]]
        if len(found) == 2 and rule["type"] == "time":
            found = with_time_joined(found, rules)
        if len(found) > 1:
            raise rules.fault(
                file,
                f"has more than one column that could be {name}: {', '.join(column.name for column in found)}. "
                f"Rename all but one, or choose with {rules.setting('columns')}, such as {{{name}: {found[0].name}}}.",
            )
        if found:
            matched[name] = found[0]
        elif rule.get("required") or rules.mapped.get(name) is not None:
            raise rules.fault(file, missing_column(name, own + folders, rules))
    return matched


def missing_column(name: str, theirs: list[Column], rules: Rules) -> str:
    # A nested field's name may be somebody's id.
    nested = "nested ones, named like user.id"
    names = dict.fromkeys(nested if c.sql.startswith("field_") and "." in c.name else c.name for c in theirs)
    remedy = (
        "Correct ebb_subscriber_attributes."
        if name.startswith("attribute_")
        else f"Say which one is {name} with {rules.setting('columns')}, such as {{{name}: my_column}}."
    )
    return (
        f"has no column {rules.mapped.get(name) or name}. Its columns are: {shorten(', '.join(names), 400)}. {remedy}"
    )


def with_time_joined(pair: list[Column], rules: Rules) -> list[Column]:
    """One column, if these are a date and a time of day."""
    for date, time in (pair, pair[::-1]):
        has_clocks = sum(":" in value and bool(CLOCK.fullmatch(value)) for value in time.values) * 2 > len(time.values)
        is_named_so = "date" in key(date.name) and "time" in key(time.name)
        if has_clocks and rules.date_format != "spreadsheet":
            day = f"cast({date.sql} as date)" if date.kind in ("clock", "instant") else date.sql
            day = f"regexp_replace(trim(cast({day} as text)), '[ T]0?0:00(:00)?$', '')"
            sql = f"({day} || coalesce(' ' || nullif(trim(cast({time.sql} as text)), ''), ''))"
            values = [value[:10] for value in date.values] if date.kind == "clock" else date.values
            return [Column(f"{date.name} and {time.name}", sql, "text", values)]
        if has_clocks or (is_named_so and all(map(CLOCK.fullmatch, time.values))):
            return [date]
    return pair
