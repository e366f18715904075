"""A file system for DuckDB that unpacks, downloads or decodes a file only when a query opens it.

A copy is a temporary file without a name, so nothing is left of it however the run ends.
"""

import io
import tempfile
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from typing import IO, Any
from weakref import WeakValueDictionary, finalize

from fsspec import AbstractFileSystem

type Writer = Callable[[IO[bytes]], None]


class Copy:
    def __init__(self, write: Writer) -> None:
        self.write = write
        self.lock = threading.Lock()
        self.file = tempfile.TemporaryFile()  # noqa: SIM115
        self.size: int | None = None
        finalize(self, self.file.close)

    def open(self) -> IO[bytes]:
        with self.lock:
            if self.size is None:
                self.file.truncate(self.file.seek(0))
                self.write(self.file)
                self.size = self.file.seek(0, io.SEEK_END)
        return io.BufferedReader(Cursor(self, self.size))


class Cursor(io.RawIOBase):
    """One reader's position in a copy."""

    def __init__(self, copy: Copy, size: int) -> None:
        self.copy = copy
        self.size = size
        self.position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self.copy.lock:
            self.copy.file.seek(self.position)
            count = self.copy.file.readinto(buffer)
        self.position += count
        return count

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = max(0, offset + (0, self.position, self.size)[whence])
        return self.position


class Copies(AbstractFileSystem):
    """A copy lasts while it is open. The latest lasts longer, because DuckDB opens a file to plan and then to read."""

    protocol = "ebb"
    cachable = False

    def __init__(self) -> None:
        super().__init__()
        self.openers: dict[str, Callable[[], IO[bytes]]] = {}
        self.copies: WeakValueDictionary[str, Copy] = WeakValueDictionary()
        self.latest: Copy | None = None
        self.lock = threading.Lock()
        self.started = datetime.now(UTC)

    def add_copy(self, path: str, write: Writer) -> None:
        def open_copy() -> IO[bytes]:
            with self.lock:
                copy = self.latest = self.copies[path] = self.copies.get(path) or Copy(write)
            return copy.open()

        self.openers[path] = open_copy

    def open(self, path: str, *_: Any, **__: Any) -> IO[bytes]:
        return self.openers[self.unstrip_protocol(path)]()

    def info(self, path: str, **_: Any) -> dict[str, Any]:
        with self.open(path) as stream:
            return {"name": path, "type": "file", "size": stream.seek(0, io.SEEK_END)}

    def isfile(self, path: str) -> bool:
        return self.unstrip_protocol(path) in self.openers

    def isdir(self, path: str) -> bool:
        return False

    def glob(self, path: str, *_: Any, **__: Any) -> list[str]:
        return [path]

    def modified(self, path: str) -> datetime:
        return self.started
