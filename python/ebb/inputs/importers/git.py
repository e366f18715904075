"""Local git clones, read by git itself. Each is a channel."""

import os
import subprocess
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from ebb.inputs.importers.events import NOBODY, UNDATED, Event, Item, LeftOut, Note, Place, Refused, bot_by_name

# %aE and %aN honour .mailmap, which mailmap.blob finds even where no files are checked out. A partial clone would
# fetch what it lacks, so every protocol is off. The refs named leave out stashes and notes.
LOG = (
    *("-c", "mailmap.blob=HEAD:.mailmap", "-c", "protocol.allow=never", "log", "--no-show-signature"),
    *("--encoding=UTF-8", "--format=%aE%x00%aN%x00%ae%x00%at%x00%p%x00%s"),
    *("--branches", "--remotes", "--tags", "--ignore-missing", "HEAD", "--"),
)


def is_clone(folder: Path) -> bool:
    return (folder / ".git").exists() or ((folder / "HEAD").is_file() and (folder / "objects").is_dir())


def clones_in(source: Path) -> list[Path]:
    """The source itself, or the clones directly in it."""
    return [source] if is_clone(source) else sorted(filter(is_clone, source.glob("*/")))


def read(sources: Sequence[Path]) -> Iterator[Item]:
    for source in sources:
        if not (clones := clones_in(source)):
            raise Refused(f"{source} is not a git clone, nor a folder of them.")
        for clone in clones:
            yield from read_clone(clone)


def read_clone(clone: Path) -> Iterator[Item]:
    name = clone.name.removesuffix(".git") or clone.parent.name
    place = Place("", "git", name, name)
    if (clone / ".git" / "shallow").exists() or (clone / "shallow").is_file():
        yield Note(f"{clone} is a shallow clone, without its older commits. `git fetch --unshallow` gets them.")
    for line in log_of(clone):
        address, author, written, seconds, parents, subject = line.decode(errors="backslashreplace").split("\0", 5)
        if not (user := address.lower() or author.lower()):
            yield LeftOut(NOBODY)
        elif not seconds.isdigit() or len(seconds) > 10:
            yield LeftOut(UNDATED)
        else:
            # A commit keeps its author, time and subject when it is rebased or cherry-picked, and so counts once.
            key, time = f"{written} {seconds} {zlib.crc32(subject.encode())}", datetime.fromtimestamp(int(seconds), UTC)
            yield Event(
                place, key, user, author, time, "reply" if " " in parents else "post", None, bot_by_name(author, user)
            )


def log_of(clone: Path) -> Iterator[bytes]:
    # Inside a git hook, these would point at another repository. Unless told not to, git flushes every line to a pipe.
    environment = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
    environment |= {"GIT_FLUSH": "0", "GIT_CEILING_DIRECTORIES": str(clone.parent)}
    with tempfile.TemporaryFile() as errors:
        try:
            git = subprocess.Popen(["git", *LOG], cwd=clone, env=environment, stdout=subprocess.PIPE, stderr=errors)
        except OSError as error:
            raise Refused(f"Reading {clone} needs git, which could not be run: {error}") from None
        with git:
            yield from git.stdout or ()
        if git.returncode:
            errors.seek(0)
            raise Refused(f"git cannot read {clone}: {' '.join(errors.read(1000).decode(errors='replace').split())}")
