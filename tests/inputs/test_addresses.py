"""Web and S3 addresses, against a server on this machine."""

import hashlib
import re
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qs, unquote, urlsplit

import duckdb
import pytest

from inputs.looking import HEADER, Project, read, write

pytest.importorskip("s3fs")


class Store(BaseHTTPRequestHandler):
    """Serves a folder: as S3 does to a signed request, and as a web server that knows no ranges to any other."""

    def do_HEAD(self):
        self.answer()

    def do_GET(self):
        self.wfile.write(self.answer())

    def answer(self):
        address = urlsplit(self.path)
        path = self.server.root / unquote(address.path).lstrip("/")
        query = {name: value for name, (value,) in parse_qs(address.query).items()}
        status, body = 404, b""
        if "list-type" in query:
            status, body = 200, listing(path, query.get("prefix", ""))
        elif path.is_file():
            status, body = 200, path.read_bytes()
            self.server.fetched += [path.name] * (self.command == "GET")
        tag = etag(body)
        if "Authorization" in self.headers and (span := re.findall(r"\d+", self.headers.get("Range", ""))):
            status, body = 206, body[int(span[0]) : int(span[1]) + 1]
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", tag)
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


def etag(body):
    return f'"{hashlib.sha256(body).hexdigest()}"'


def listing(bucket, prefix):
    files = {path.relative_to(bucket).as_posix(): path.read_bytes() for path in bucket.rglob("*") if path.is_file()}
    entries = [
        f"<Contents><Key>{key}</Key><Size>{len(body)}</Size><ETag>{etag(body)}</ETag></Contents>"
        for key, body in sorted(files.items())
        if key.startswith(prefix)
    ]
    return f"<ListBucketResult><KeyCount>{len(entries)}</KeyCount>{''.join(entries)}</ListBucketResult>".encode()


@pytest.fixture
def store(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as server:
        server.root, server.fetched = tmp_path, []
        address = f"http://127.0.0.1:{server.server_port}"
        for name, value in {
            "AWS_ENDPOINT_URL": address,
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test",
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": str(tmp_path / "none"),
            "AWS_SHARED_CREDENTIALS_FILE": str(tmp_path / "none"),
            "no_proxy": "127.0.0.1",
        }.items():
            monkeypatch.setenv(name, value)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        folder = tmp_path / "bucket/events/feature=chat"
        write(folder / "a.csv", HEADER, "n,a,2024-01-15,post")
        write(folder / "_SUCCESS", "done")
        duckdb.sql("select 'n' as network, 'b' as user, 1705276800 as ts").to_parquet(str(folder / "b.parquet"))
        with zipfile.ZipFile(folder / "c.zip", "w") as archive:
            archive.writestr("c.csv", f"{HEADER}\nn,c,2024-01-15,post")
            archive.writestr("d.jsonl", '{"network": "n", "user": "d", "ts": 1}')
        yield SimpleNamespace(folder=folder, web=f"{address}/bucket/events/feature=chat", fetched=server.fetched)
        server.shutdown()


@pytest.mark.parametrize(
    ("place", "users"),
    [("events", "abcd"), ("events/", "abcd"), ("events/*/*.parquet", "b"), ("events/feature=chat/a.csv", "a")],
)
def test_s3_takes_a_folder_a_glob_or_a_file(store, place, users):
    assert read(f"s3://bucket/{place}", select="user_id feature") == [(user, "chat") for user in users]


def test_a_web_file_is_fetched_once_and_named_without_its_signature(store):
    names = ["a.csv", "b.parquet", "c.zip"]

    rows = read(*(f"{store.web}/{name}?Signature=hush" for name in names), select="user_id file")

    members = ["a.csv", "b.parquet", "c.zip/c.csv", "c.zip/d.jsonl"]
    assert rows == [(user, f"{store.web}/{name}") for user, name in zip("abcd", members, strict=True)]
    assert sorted(store.fetched) == names


@pytest.mark.parametrize("is_web", [False, True])
def test_a_remote_file_is_fetched_again_only_if_it_has_changed(store, is_web):
    project = Project()
    place = f"{store.web}/a.csv" if is_web else "s3://bucket/events/*/a.csv"
    before = project.look(place)
    store.fetched.clear()

    assert (project.look(place), store.fetched) == (before, [])
    write(store.folder / "a.csv", HEADER, "n,z,2024-01-15,post")
    assert project.look(place)[0]["fingerprint"] != before[0]["fingerprint"]
    assert project.read(place, select="user_id") == [("z",)]


def test_an_address_without_a_file_is_refused(store):
    for place in ("s3://bucket/nowhere.csv", f"{store.web}/nowhere.csv?token=hush"):
        with pytest.raises(ValueError, match=r"nowhere\.csv, and no file has that name") as refused:
            read(place)

        assert "hush" not in str(refused.value)
