"""The rows of the model input_files: each file of each input, with its fingerprint and the SQL that reads it."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import duckdb

from ebb.inputs.looks import Look, Paths, digest_of, look_at
from ebb.inputs.places import File, find_files
from ebb.inputs.rules import Rules
from ebb.inputs.text import Header

COLUMNS = {
    "input": "text",
    "file": "text",
    "fingerprint": "text",
    "duplicate_of": "text",
    "part": "integer",
    "path": "text",
    "reader": "text",
    "columns": "text",
    "is_in_order": "boolean",
    "look_key": "text",
    "look": "text",
}
# The readings that a file may take from the others of its layout.
SHARED_READINGS = {"format": {"day_first", "month_first"}, "mark": {"point", "comma"}}


def files_table(session: Any, places: Any, stored: str, definitions: dict[str, Any]) -> Any:
    """`places` is the relation input_places, and `stored` names the table that the last run made."""
    # The lines that a look rejects are kept by its cursor, and go with it.
    with session.cursor() as cursor:
        try:
            earlier = cursor.execute(f"select look_key, look, duplicate_of is null from {stored}").fetchall()
        except duckdb.CatalogException, duckdb.BinderException:
            earlier = []
        given = [json.loads(inputs) for (inputs,) in places.fetchall()]
        rows = [row for inputs in given for row in file_rows(cursor, inputs, definitions, earlier)]
    # A Python object as a parameter or a table would make DuckDB import pandas.
    text = json.dumps(rows).replace("'", "''")
    return session.sql(f"select unnest(from_json('{text}', '{json.dumps([COLUMNS])}'), recursive := true)")


def file_rows(
    session: Any, inputs: dict[str, Any], definitions: dict[str, Any], earlier: list[tuple[str, str, bool]]
) -> Iterator[dict[str, Any]]:
    """`inputs` has each input's places and options. `earlier` has the last run's looks, and whether each was read."""
    paths = Paths(session)
    remembered = {key: look for key, look, _ in earlier}
    were_read = {key for key, _, was_read in earlier if was_read}
    code = hashlib.sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).hexdigest()

    for input, options in inputs.items():
        rules = Rules.of(input, options, definitions)
        files = find_files(options["places"], rules)
        basis = f"{code} {rules}"
        keys = {file: hashlib.sha256(f"{basis} {file.name} {file.fingerprint}".encode()).hexdigest() for file in files}
        looks: dict[File, Look] = {}
        for file in files:
            known = file.fingerprint and remembered.get(keys[file])
            if look := json.loads(known) if known else look_at(file, rules, session, paths):
                looks[file] = look
        if not looks:
            raise rules.fault(files[0].name, "is empty. Export it again.")

        # The file that was read before stays the original. Otherwise a copy tends to have the longer name.
        originals = find_originals(looks, sorted(looks, key=lambda f: (keys[f] not in were_read, len(f.name))), rules)
        parts: dict[tuple[str, ...], int] = {}
        for file, columns in shared_columns(looks).items():
            look = looks[file]
            yield {
                "input": input,
                "file": file.name,
                "fingerprint": file.fingerprint,
                "duplicate_of": originals.get(file),
                "part": parts.setdefault((look["reader"], look["types"], columns), len(parts) + 1),
                "path": paths.of(file, rules, look["is_direct"], Header(*look["header"]) if look["header"] else None),
                "reader": look["reader"],
                "columns": columns,
                "is_in_order": look["is_in_order"],
                "look_key": keys[file],
                "look": json.dumps(look),
            }


def find_originals(looks: dict[File, Look], preferred: list[File], rules: Rules) -> dict[File, str]:
    """For each file whose content another has too, that one's name. Folders that give a column count as content."""
    shapes = {file: (look["size"], str(look["folders"])) for file, look in looks.items()}
    counts = Counter(shapes.values())
    first: dict[object, File] = {}
    originals = {}
    for file in preferred:
        if counts[shapes[file]] > 1:
            digest = looks[file]["digest"] = looks[file]["digest"] or digest_of(file, rules)
            if (original := first.setdefault((shapes[file], digest), file)) is not file:
                originals[file] = original.name
    return originals


def shared_columns(looks: dict[File, Look]) -> dict[File, str]:
    """Each file's columns as JSON. One that leaves a reading open takes it from its like, if those all agree."""
    columns = {file: deepcopy(look["columns"]) for file, look in looks.items()}
    alike = defaultdict(list)
    for file, look in looks.items():
        for name, column in columns[file].items():
            alike[look["reader"], look["types"], name].append(column)
    for group in alike.values():
        for field, readings in SHARED_READINGS.items():
            shown = {column[field] for column in group} - {None}
            if len(shown) == 1 and shown <= readings:
                for column in group:
                    column[field] = next(iter(shown))
    return {file: json.dumps(described) for file, described in columns.items()}
