"""The files that a place names: a path, a folder, a glob, an address, or members of an archive."""

import glob
import os
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import IO
from urllib.parse import unquote

from ebb.inputs.rules import Refusal, Rules, refusal

MOST_FILES = 20_000
MOST_UNPACKED_BYTES = 50 * 10**9
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": "compression.zstd"}
# What file managers, Excel, Spark and people leave beside the data.
CLUTTER = re.compile(
    r"(?i)(^|/)(\.|~\$|__MACOSX/|_(SUCCESS|(common_)?metadata|temporary|started_|committed_)|Thumbs\.db$|desktop\.ini$"
    r"|(readme|licen[cs]e)(\.\w+)?$)|\.(md|pdf|html?|docx?|png|jpe?g|crc|md5|sha256)$"
)


@dataclass(frozen=True)
class File:
    name: str
    fingerprint: str | None
    size: int | None
    open_stored: Callable[[], IO[bytes]]
    is_local: bool = False
    is_member: bool = False
    sheet: str | None = None

    @property
    def location(self) -> str:
        """The name without a sheet or an address's query."""
        name = self.name.removesuffix(f"#{self.sheet}")
        return name.partition("?")[0] if is_address(name) else name

    @property
    def compression(self) -> str | None:
        return COMPRESSIONS.get(Path(self.location).suffix.lower())

    @property
    def suffix(self) -> str:
        path = Path(self.location.lower())
        return Path(path.stem).suffix if self.compression else path.suffix

    @property
    def folders(self) -> dict[str, str]:
        """The key=value folders that the file is in."""
        pairs = re.findall(r"(?<=[/\\])([^/\\=?]+)=([^/\\=?]*)(?=[/\\])", self.location)
        return {unquote(key): value for key, value in pairs}

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """Its bytes, uncompressed."""
        with self.open_stored() as stored:
            if self.compression:
                with import_module(self.compression).open(stored) as unpacked:
                    yield unpacked
            else:
                yield stored


@contextmanager
def reading(name: str, rules: Rules) -> Iterator[None]:
    """Words whatever a decoder, an archive, a server or DuckDB raises. Only the first line: others may quote a row."""
    try:
        yield
    except Refusal:
        raise
    except UnicodeError:
        raise rules.wrong_encoding(name) from None
    except Exception as error:
        cause = re.sub(r"\?\S+|(?<=://)[^/ ]*@", "", str(error).partition("\n")[0]).rstrip(".") or type(error).__name__
        raise rules.fault(
            name, f"cannot be read: {cause}. Check that it is whole, is what its name says, and that you may open it."
        ) from None


def is_address(place: str) -> bool:
    return re.match(r"[A-Za-z][A-Za-z0-9+]+://", place) is not None


def find_files(places: list[str], rules: Rules) -> list[File]:
    """Each file once, in order of name."""
    found: dict[str, File] = {}
    for place in places:
        with reading(public_name(place), rules):
            files = files_at(place, rules)
        if not files:
            raise refusal(
                f"ebb_{rules.input} is {public_name(place)}, and no file has that name. Give the path of a file or of "
                "a folder that holds some, a glob such as folder/*.csv, or a relation such as schema.table."
            )
        found |= {file.name: file for file in files}
    if len(found) > MOST_FILES:
        raise refusal(f"ebb_{rules.input} names {len(found):,} files, and the limit is {MOST_FILES:,}. Combine them.")
    return [found[name] for name in sorted(found)]


def files_at(place: str, rules: Rules) -> list[File]:
    """`export.zip#events*` chooses among an archive's members, and `book.xlsx#Events` among a workbook's sheets."""
    inside = None
    if (chosen := re.fullmatch(r"(?i)(.+?\.(?:zip|xls[xmb]?|ods))#(.+)", place)) and not os.path.lexists(place):
        place, inside = chosen.groups()
    files: list[File] = []
    for file in remote_files(place, rules) if is_address(place) else local_files(place, rules):
        if file.suffix == ".zip":
            with reading(file.name, rules):
                files += members(file, inside, rules)
        else:
            files.append(replace(file, name=f"{file.name}#{inside}", sheet=inside) if inside else file)
    return files


def local_files(place: str, rules: Rules) -> Iterator[File]:
    """A path that exists is never a pattern, and neither is the folder that a pattern starts in."""
    path = Path(os.path.normpath(Path(place).expanduser().absolute()))
    root = next(start for start in (path, *path.parents) if start.exists())
    for match in [path] if root == path else glob.glob(str(path.relative_to(root)), root_dir=root, recursive=True):  # noqa: PTH207
        top = root / match
        if (top / "_delta_log").exists():
            raise rules.fault(str(top), "is a Delta table, whose folder keeps replaced rows. Name a view of it.")
        for file in top.rglob("*", recurse_symlinks=True) if top.is_dir() else [top]:
            if not file.is_dir() and (file == path or not CLUTTER.search(file.relative_to(root).as_posix())):
                stat = file.stat()
                fingerprint = f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"
                yield File(str(file), fingerprint, stat.st_size, partial(open_local, file), is_local=True)


def open_local(path: Path) -> IO[bytes]:
    return path.open("rb")


def remote_files(place: str, rules: Rules) -> Iterator[File]:
    """fsspec finds credentials and endpoints where each store's own tools do. A web address is one file."""
    import fsspec

    try:
        store, path = fsspec.url_to_fs(place, skip_instance_cache=True)
    except ImportError:
        raise rules.fault(
            public_name(place),
            "needs a library that is not installed. For s3:// and https://, install dbt-ebb[remote].",
        ) from None
    is_web = place.lower().startswith(("http:", "https:"))
    if is_web or store.isfile(path):
        try:
            listing = {place: store.info(path)}
        except FileNotFoundError as error:
            # fsspec says this of any failure, so the cause tells a missing file from a refusal or an outage.
            if getattr(error.__cause__, "status", None) == 404:
                return
            raise error.__cause__ or error from None
    else:
        found = store.find(path, detail=True) or store.glob(path, detail=True)
        root = re.sub(r"[^/]*[*?[].*", "", path)
        listing = {
            store.unstrip_protocol(name): info
            for name, info in found.items()
            if info["type"] == "file" and not name.endswith("/") and not CLUTTER.search(name.removeprefix(root))
        }
    for address, info in listing.items():
        version = next(filter(None, map(info.get, ("ETag", "etag", "Last-Modified", "LastModified", "mtime"))), None)
        opener = download(partial(store.open, address, block_size=0)) if is_web else partial(store.open, address)
        yield File(public_name(address), version and f"{info['size']} {version}", info["size"], opener)


def download(stream: Callable[[], IO[bytes]]) -> Callable[[], IO[bytes]]:
    """Many web servers cannot send part of a file, so it is fetched whole: once, when it is first opened."""
    from ebb.inputs.copies import Copy

    def write(target: IO[bytes]) -> None:
        with stream() as source:
            shutil.copyfileobj(source, target, 2**20)

    return Copy(write).open


def public_name(place: str) -> str:
    """An address without its password or signature, which are secret and change from run to run."""
    if not is_address(place):
        return place
    return re.sub(r"(?i)(?<=://)[^/]*@|\?.*(sig|token|key|secret|password)[^=&]*=.*", "", place)


def members(archive: File, pattern: str | None, rules: Rules) -> list[File]:
    entries = [
        entry
        for entry in opened(archive).infolist()
        if not entry.is_dir() and not CLUTTER.search(entry.filename.removeprefix("./"))
        if pattern in (None, entry.filename) or fnmatchcase(entry.filename, pattern or "")
    ]
    if (size := sum(entry.file_size for entry in entries)) > MOST_UNPACKED_BYTES:
        raise rules.fault(
            archive.name,
            f"unpacks to {size / 1e9:.0f} GB, and the limit is {MOST_UNPACKED_BYTES / 1e9:.0f}. Unpack it.",
        )
    if any(entry.filename.lower().endswith(".zip") or entry.flag_bits & 1 for entry in entries):
        raise rules.fault(archive.name, "has a password, or holds another archive. Unpack it.")
    return [
        File(
            f"{archive.location}/{entry.filename}",
            f"{entry.file_size} {entry.CRC:08x}",
            entry.file_size,
            partial(open_member, archive, entry),
            is_member=True,
        )
        for entry in entries
    ]


@lru_cache(maxsize=4)
def opened(archive: File) -> zipfile.ZipFile:
    """Kept open, so that its directory is not read again for each member."""
    return zipfile.ZipFile(archive.name if archive.is_local else archive.open_stored())


def open_member(archive: File, entry: zipfile.ZipInfo) -> IO[bytes]:
    return opened(archive).open(entry)
