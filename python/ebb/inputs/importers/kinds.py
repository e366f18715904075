"""Hands the sources to an importer, unless they look like another importer's."""

import importlib
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from ebb.inputs.importers import KINDS, git
from ebb.inputs.importers.events import Item, Refused
from ebb.inputs.importers.files import File, files_in

FILES_LOOKED_AT = 20
# What the start of a file holds. Quotes inside a JSON string are escaped, so no message can look like a key.
SIGNS = {
    "mbox": re.compile(rb"\A\s*From \S.*\d:\d\d"),
    "stackexchange": re.compile(rb"\A[^{\[]{0,3000}<(posts|comments|users|votes|badges)>\s*<row "),
    "discord": re.compile(rb'"guild":\s*\{'),
    "slack": re.compile(rb'"ts":\s*"\d+\.\d+"|"team_id":\s*"T|"is_general":'),
    "discourse": re.compile(rb'"(post_stream|post_number|topic_list)":|\A.*\bpost_number\b.*\bcreated_at\b'),
    "github": re.compile(rb'"(gravatar_id|author_association|repository_url|issue_url)":'),
}


def read_export(kind: str, sources: Sequence[Path]) -> Iterator[Item]:
    with ExitStack() as archives:
        if kind == "git":
            for source in sources:
                if not git.clones_in(source):
                    check_kind(kind, source, files_in(source, archives))
            yield from git.read(sources)
        else:
            files = []
            for source in sources:
                files += (found := files_in(source, archives))
                check_kind(kind, source, found)
            yield from importlib.import_module(f"ebb.inputs.importers.{kind}").read(files)


def check_kind(kind: str, source: Path, files: Sequence[File]) -> None:
    others = []
    # Evenly spaced, since an export's first files may all be attachments.
    for file in files[:: len(files) // FILES_LOOKED_AT + 1]:
        head = file.head()
        seen = next((name for name, sign in SIGNS.items() if sign.search(head)), None)
        if seen == kind:
            return
        others += [seen] if seen else []
    if kind != "git" and not others and git.clones_in(source):
        others = ["git"]
    if others:
        other = max(others, key=others.count)
        raise Refused(f"{source} looks like {KINDS[other]}, not {KINDS[kind]}. Use `ebb import {other}`.")
