"""Replaces an output folder's database all at once, or not at all.

A run works on a copy and renames it into place. A reader keeps the file that it opened, so it neither blocks the
run nor sees a mixture.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
from filelock import FileLock, Timeout

from ebb.command.errors import Failed, FolderBusy
from ebb.command.results import DATABASE, write_dashboard

WORK, DASHBOARD = ".work", "report.html"
# As in profiles.yml.example: every DuckDB since 1.0 opens such a file.
STORAGE = "v1.0.0"


@contextmanager
def draft_of(folder: Path, removes_people: bool) -> Iterator[Path]:
    """A copy of the folder's database to work on, which takes its place if the work succeeds."""
    if "?" in str(folder):
        raise Failed(f"DuckDB cannot write to a path with a question mark, such as {folder}. Choose another --out.")
    published, draft = folder / DATABASE, folder / WORK / DATABASE
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        # The system drops this lock when its process dies, so a killed run never blocks the next.
        with FileLock(draft.parent / "lock", blocking=False):
            discard(draft)
            copied = version_of(published)
            try:
                for source, copy in ((published, draft), (log_of(published), log_of(draft))):
                    if source.exists():
                        shutil.copy(source, copy)
                yield draft
                if version_of(published) != copied:
                    raise Failed(f"Something else wrote to {published} during the run, so it stands. Run again.")
                had_dashboard = (folder / DASHBOARD).exists()
                if removes_people or needs_rewriting(draft):
                    rewrite(draft)
                if removes_people:
                    clear_traces(folder, draft)
                replace(published, draft)
                if removes_people and had_dashboard:
                    # The run is done, whatever becomes of the dashboard. `ebb report` would say what is wrong.
                    with suppress(Failed):
                        write_dashboard(folder)
            finally:
                discard(draft)
    except Timeout:
        raise FolderBusy(f"Another run is writing to {folder}. Wait for it to end, or choose another --out.") from None
    except (OSError, duckdb.Error) as error:
        raise Failed(f"Could not write to {folder}, whose last results stand: {error}") from None


def version_of(database: Path) -> list[tuple[int, int]]:
    states = (file.stat() for file in (database, log_of(database)) if file.exists())
    return [(state.st_size, state.st_mtime_ns) for state in states]


def needs_rewriting(draft: Path) -> bool:
    """Whether DuckDB 1.x cannot open it, or raw rows of someone who was erased may have passed through it."""
    with duckdb.connect(draft) as connection:
        ((storage, erasures),) = connection.sql("""
            select
                (select tags['storage_version'] from duckdb_databases() where database_name = current_database()),
                (select sum(estimated_size) from duckdb_tables() where table_name = 'erased_ids')
        """).fetchall()
    return not storage.startswith(STORAGE) or bool(erasures)


def rewrite(draft: Path) -> None:
    """Copies the rows into a new file. The old one keeps deleted rows in its free blocks, and its storage version."""
    fresh = draft.with_name(f"{draft.name}.fresh")
    with duckdb.connect(draft) as connection:
        path = str(fresh).replace("'", "''")
        connection.execute(f"attach '{path}' as fresh (storage_version '{STORAGE}')")
        connection.execute(f"copy from database {draft.stem} to fresh; detach fresh")
    fresh.replace(draft)


def clear_traces(folder: Path, draft: Path) -> None:
    """Removes what else may name someone: dbt's logs and compiled SQL, imported events and the earlier dashboard."""
    for log in (folder / WORK).glob("dbt.log*"):
        log.write_bytes(b"")
    for compiled in (folder / WORK).glob("target/*/"):
        shutil.rmtree(compiled)
    if (folder / "imported" / "events.parquet").exists():
        from ebb.inputs.importers.store import forget_erased

        forget_erased(folder, draft)
    (folder / DASHBOARD).unlink(missing_ok=True)


def replace(published: Path, draft: Path) -> None:
    with duckdb.connect(draft) as connection:
        connection.execute("checkpoint")
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    # The draft took in the old file's log, which must not be replayed on the new one.
    log_of(published).unlink(missing_ok=True)
    draft.replace(published)


def log_of(database: Path) -> Path:
    """DuckDB's write-ahead log: committed changes that are not yet in the file itself."""
    return database.with_name(f"{database.name}.wal")


def discard(draft: Path) -> None:
    """Removes a draft with its log and its spilled rows, which may hold user ids."""
    shutil.rmtree(draft.with_name(f"{draft.name}.tmp"), ignore_errors=True)
    for leftover in draft.parent.glob(f"{draft.name}*"):
        leftover.unlink()
