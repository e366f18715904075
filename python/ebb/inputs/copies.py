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

    def fill(self) -> int:
        with self.lock:
            if self.size is None:
                self.file.truncate(self.file.seek(0))
                self.write(self.file)
                self.size = self.file.seek(0, io.SEEK_END)
            return self.size


class Handle(io.RawIOBase):
    """One reader's position in a copy."""

    def __init__(self, copy: Copy) -> None:
        self.copy = copy
        self.size = copy.fill()
        self.position = 0

    def read(self, size: int = -1) -> bytes:
        with self.copy.lock:
            self.copy.file.seek(self.position)
            data = self.copy.file.read(size)
        self.position += len(data)
        return data

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = offset + (0, self.position, self.size)[whence]
        return self.position


class Copies(AbstractFileSystem):
    """A copy lasts while it is open. The latest lasts longer, because DuckDB opens a file to plan and then to read."""

    protocol = "ebb"
    cachable = False

    def __init__(self) -> None:
        super().__init__()
        self.writers: dict[str, Writer] = {}
        self.copies: WeakValueDictionary[str, Copy] = WeakValueDictionary()
        self.latest: Copy | None = None
        self.lock = threading.Lock()
        self.started = datetime.now(UTC)

    def copy(self, path: str) -> Copy:
        path = self.unstrip_protocol(path)
        with self.lock:
            self.latest = self.copies[path] = self.copies.get(path) or Copy(self.writers[path])
            return self.latest

    def open(self, path: str, *_: Any, **__: Any) -> Handle:
        return Handle(self.copy(path))

    def info(self, path: str, **_: Any) -> dict[str, Any]:
        return {"name": path, "type": "file", "size": self.copy(path).fill()}

    def isfile(self, path: str) -> bool:
        return self.unstrip_protocol(path) in self.writers

    def isdir(self, path: str) -> bool:
        return False

    def glob(self, path: str, *_: Any, **__: Any) -> list[str]:
        return [path]

    def modified(self, path: str) -> datetime:
        return self.started
