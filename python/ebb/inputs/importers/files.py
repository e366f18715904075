"""The files of an export, read where they lie: alone, in a folder or in a zip, and gzipped or not."""

import codecs
import csv
import gzip
import io
import json
import unicodedata
import zipfile
import zlib
from collections.abc import Buffer, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any
from xml.parsers.expat import ExpatError

import ijson

from ebb.inputs.importers.events import Refused

# Real exports pack to between a fifth and a fiftieth of their size.
MAX_EXPANSION, ANY_EXPANSION_BELOW = 500, 100_000_000
HEAD_BYTES = 65_536
UNREAD_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".bz2", ".xz", ".zst")
BROKEN = (
    EOFError,
    ValueError,
    zlib.error,
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    ijson.JSONError,
    ExpatError,
    csv.Error,
)
MISSHAPEN = (LookupError, TypeError, AttributeError, OverflowError, RecursionError)


@dataclass(frozen=True, slots=True)
class File:
    path: PurePosixPath  # For a file in a zip, the zip counts as a folder.
    opener: Callable[[], IO[bytes]]
    is_named: bool = False  # The user named this very file, so it is read whatever it is called.

    @property
    def name(self) -> str:
        return self.path.name.lower().removesuffix(".gz")

    def has_suffix(self, *suffixes: str) -> bool:
        return self.is_named or PurePosixPath(self.name).suffix in suffixes

    @contextmanager
    def open(self) -> Iterator[io.BufferedReader]:
        """The unpacked bytes. Whatever goes wrong while they are read and interpreted is blamed on this file."""
        with blaming(self.path), self.opener() as packed:
            stream: Any = io.BufferedReader(packed, HEAD_BYTES)
            if stream.peek(2).startswith(b"\x1f\x8b"):
                stream = io.BufferedReader(Gunzipped(stream, self.path), HEAD_BYTES)
            yield stream

    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(HEAD_BYTES)


@contextmanager
def blaming(path: PurePosixPath | Path) -> Iterator[None]:
    try:
        yield
    except BROKEN as error:
        # After their first line, some parsers quote the file, and so someone's message.
        cause = str(error).partition("\n")[0].partition("\\n")[0][:120]
        raise Refused(f"{path} is cut off or damaged ({cause}). Export or download it again.") from None
    except MISSHAPEN as error:
        raise Refused(f"{path} is not laid out as this kind of export is ({error!r:.120}).") from None
    except (OSError, RuntimeError) as error:
        raise Refused(f"{path} cannot be read: {error}") from None


def check_expansion(path: PurePosixPath | Path, packed: int, unpacked: int) -> None:
    if unpacked > max(ANY_EXPANSION_BELOW, MAX_EXPANSION * packed):
        raise Refused(
            f"{path} unpacks to over {MAX_EXPANSION} times its size. If it is a real export, unpack it first."
        )


class Gunzipped(io.RawIOBase):
    def __init__(self, packed: io.BufferedReader, path: PurePosixPath) -> None:
        self.packed, self.unpacked, self.path = packed, gzip.GzipFile(fileobj=packed), path

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Buffer) -> int:
        check_expansion(self.path, self.packed.tell(), self.unpacked.tell())
        return self.unpacked.readinto(buffer)


def files_in(source: Path, archives: ExitStack) -> list[File]:
    """Every file of a source but the hidden ones, in order. A zip stays open until `archives` closes."""
    if source.name.lower().removesuffix(".gz").endswith(UNREAD_ARCHIVES):
        raise Refused(f"{source} is neither a zip nor a gzipped file. Unpack it, and import the folder.")
    found: dict[str, Callable[[], IO[bytes]]] = {}
    with blaming(source):
        if source.is_dir():
            for folder, subfolders, names in source.walk(on_error=fail):
                subfolders[:] = [name for name in subfolders if not name.startswith(".")]
                for path in filter(Path.is_file, map(folder.joinpath, names)):
                    found[path.relative_to(source).as_posix()] = partial(io.FileIO, path)
        elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
            archive = archives.enter_context(zipfile.ZipFile(source))
            members = [member for member in archive.infolist() if not member.is_dir()]
            check_expansion(source, source.stat().st_size, sum(member.file_size for member in members))
            found = {name_of(member): partial(archive.open, member) for member in members}
        else:
            return [File(PurePosixPath(source.as_posix()), partial(io.FileIO, source), is_named=True)]
    # macOS takes the accents off their letters in file names.
    paths = {name: PurePosixPath(unicodedata.normalize("NFC", f"{source.as_posix()}/{name}")) for name in found}
    return [File(paths[name], found[name]) for name in sorted(found) if not paths[name].name.startswith(".")]


def name_of(member: zipfile.ZipInfo) -> str:
    """Slack writes names in UTF-8 without marking them so, and some Windows tools write backslashes."""
    name = member.filename.replace("\\", "/")
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return name


def fail(error: OSError) -> None:
    raise error


def encoding_of(stream: io.BufferedReader) -> str:
    return json.detect_encoding(stream.peek(4)[:4])


class Utf8:
    """JSON as ijson wants it, whatever Windows made of it. Remembers the last character that is not a space."""

    def __init__(self, stream: io.BufferedReader) -> None:
        encoding = encoding_of(stream)
        self.first = stream.peek()[:256].decode(encoding, "ignore").lstrip()[:1]
        self.last = b""
        self.stream = stream if encoding == "utf-8" else codecs.EncodedFile(stream, "utf-8", encoding)

    def read(self, size: int) -> bytes:
        chunk = self.stream.read(size)
        self.last = chunk.rstrip()[-1:] or self.last
        return chunk


def json_records(stream: io.BufferedReader) -> Iterator[dict[str, Any]]:
    """The objects of a file, one at a time: side by side, or in lists that are side by side or in one more list."""
    text = Utf8(stream)
    in_lists = text.first == "["
    for value in ijson.items(text, "item" if in_lists else "", multiple_values=True):
        yield from (record for record in (value if isinstance(value, list) else [value]) if isinstance(record, dict))
    if in_lists and text.last != b"]":
        raise EOFError("its pages end in something else, such as the server's error")
