"""Folders, archives and other formats, and what is remembered of each file."""

import bz2
import gzip
import json
import lzma
import os
import tempfile
import zipfile
from compression import zstd
from pathlib import Path

import duckdb
import pytest

from inputs.looking import HEADER, Project, read, write


def csv_of(user):
    return f"{HEADER}\nn,{user},2024-01-15,post\n".encode()


def parquet(path, query):
    path.parent.mkdir(parents=True, exist_ok=True)
    duckdb.sql(query).to_parquet(str(path))
    return path


def row_of(user):
    return f"select 'n' as network, '{user}' as user, date '2024-01-15' as date, 'post' as type"


def users(*places, **options):
    return [user for (user,) in read(*places, select="user_id", **options)]


@pytest.fixture
def export(tmp_path):
    folder = tmp_path / "it's [1]"
    write(folder / "_SUCCESS")
    for name in ("README.txt", ".e.csv.crc", "~$book.xlsx", "__MACOSX/e.csv"):
        write(folder / name, "clutter")
    write(folder / "no rows.csv", HEADER)
    write(folder / "nothing.csv")
    write(folder / "deep/er/plain.csv", HEADER, "n,plain,2024-01-15,post")
    for suffix, codec in {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}.items():
        (folder / f"e.csv.{suffix}").write_bytes(codec.compress(csv_of(suffix)))
    parquet(folder / "e.parquet", row_of("parquet"))
    parquet(folder / "000000_0", row_of("unnamed"))
    parquet(folder / "none.parquet", row_of("nobody") + " limit 0")
    row = {"network": "n", "date": "2024-01-15", "type": "post"}
    write(folder / "e.jsonl", json.dumps(row | {"user": "lines"}), "", encoding="utf-8-sig")
    write(folder / "e.json", json.dumps([row | {"user": {"id": "array"}}], indent=1))
    return folder


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_folder_or_its_archive_gives_every_file_of_data(export, tmp_path, monkeypatch, is_zipped):
    monkeypatch.setattr(tempfile, "tempdir", str(write(tmp_path / "temp/mine").parent))
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in export.rglob("*"):
            archive.write(path, path.relative_to(export))
    place = tmp_path / "export.zip" if is_zipped else export

    rows = read(place, select="user_id file network_id occurred_at event_type")

    assert {row[2:] for row in rows} == {("n", "2024-01-15", "post")}
    assert {user: file.removeprefix(f"{place}/") for user, file, *_ in rows} == {
        "plain": "deep/er/plain.csv",
        "parquet": "e.parquet",
        "unnamed": "000000_0",
        "lines": "e.jsonl",
        "array": "e.json",
    } | {suffix: f"e.csv.{suffix}" for suffix in ("gz", "bz2", "xz", "zst")}
    assert [path.name for path in (tmp_path / "temp").iterdir()] == ["mine"]


def test_members_of_an_archive_can_be_chosen(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("events 1.csv", csv_of("a"))
        archive.writestr("events 2.csv", csv_of("b"))
        archive.writestr("networks.csv", "id,name\nn,N\n")

    assert users(f"{tmp_path}/x.zip#events*") == ["a", "b"]


@pytest.mark.parametrize("name", ["x [1]", "x *", "x ?", "x {1}", "x #1", "x\\1", "x=1"])
def test_a_path_is_a_path(tmp_path, name):
    write(tmp_path / "x 1/e.csv", HEADER, "n,wrong,2024-01-15,post")
    write(tmp_path / "x/1/e.csv", HEADER, "n,wrong,2024-01-15,post")
    write(tmp_path / name / "e.csv", HEADER, "n,right,2024-01-15,post")
    parquet(tmp_path / "p", row_of("typed")).rename(tmp_path / name / "e.parquet")

    assert users(tmp_path / name / "e.csv") == ["right"]
    assert users(tmp_path / name / "e.*", tmp_path / name / "../" / name / "e.csv") == ["right", "typed"]


@pytest.mark.parametrize("name", ["e.csv", "e.csv.gz", "e.parquet", "e.jsonl"])
def test_folders_give_the_columns_that_a_file_lacks(tmp_path, name):
    for feature in ("a%20b", "007"):
        folder = tmp_path / f"date=1999-01-01/feature={feature}"
        folder.mkdir(parents=True)
        duckdb.sql(f"copy ({row_of('u')}) to '{folder / name}'")

    assert read(tmp_path, select="feature occurred_at") == [("007", "2024-01-15"), ("a b", "2024-01-15")]


def test_typed_files_share_a_part_only_if_their_types_agree(tmp_path):
    times = ["timestamptz '2024-01-15 10:00+00'", "timestamp '2024-01-15'", "timestamp '2024-01-16'", "20240115"]
    for n, time in enumerate(times):
        parquet(
            tmp_path / f"{n}.parquet", f"select 'n' as network, 1.0::double as user, {time} as ts".replace("+", ":00+")
        )

    files = Project().look(tmp_path)
    columns = [json.loads(file["columns"])["occurred_at"] for file in files]

    assert [file["part"] for file in files] == [1, 2, 2, 3]
    assert [column["kind"] for column in columns] == ["instant", "clock", "clock", "integer"]
    assert [column["format"] for column in columns] == [None, None, None, "%Y%m%d"]


def test_a_typed_date_joins_a_typed_time(tmp_path):
    path = parquet(tmp_path / "e.parquet", row_of("u") + ", time '10:30:00' as time")

    assert read(path, select="occurred_at") == [("2024-01-15 10:30:00",)]


def test_json_keeps_ids_and_finds_a_late_key(tmp_path):
    usual = ['{"network": "n", "user": 12345678901234567890123, "ts": 1705276800}'] * 30_000
    path = write(tmp_path / "e.jsonl", *usual, '{"network": "n", "user": "007", "ts": 1, "feature": "late"}')

    assert set(read(path, select="user_id feature")) == {("12345678901234567890123", None), ("007", "late")}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("e.jsonl", b'{"network": "n", "user": "u", "ts": 1}\n{"user": alice}\n', "cannot be read"),
        ("e.jsonl", b'["n", "alice", 1]\n["n", "alice", 1]\n', "cannot be read|not a row"),
        ("e.jsonl", b'{"network": "n", "likes": {"alice": 1}}\n', "no column user_id"),
        ("e.json", b'{"alice": {"network": "n"}, "bob": {"network": "n"}}', "no column"),
        ("e.parquet", csv_of("alice"), "cannot be read"),
        ("e.xlsx", csv_of("alice"), "cannot be read"),
        ("e.zip", csv_of("alice"), "cannot be read"),
        ("e.csv.gz", gzip.compress(csv_of("alice"))[:-12], "cannot be read"),
    ],
)
def test_a_broken_file_is_refused_without_showing_an_id(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=rf"^ebb: The events input \(.*{name}\) .*({words})") as refused:
        read(tmp_path / name)

    assert "alice" not in str(refused.value)


def test_a_file_cut_short_stops_the_query_that_reads_it(tmp_path):
    rows = "".join(f"n,alice{n},2024-01-15,post\n" for n in range(50_000))
    (tmp_path / "e.csv.gz").write_bytes(gzip.compress(f"{HEADER}\n{rows}".encode())[:-1000])

    with pytest.raises((ValueError, duckdb.Error), match=r"ebb: The events input .* cannot be read") as refused:
        read(tmp_path / "e.csv.gz")

    assert "alice" not in str(refused.value)


def test_a_place_without_files_is_refused(tmp_path):
    for place in (tmp_path, tmp_path / "nowhere.csv", tmp_path / "a/*.csv"):
        with pytest.raises(ValueError, match="no file has that name"):
            read(place)


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_UNPACKED_BYTES"])
def test_an_archive_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"ebb.inputs.places.{limit}", 1)
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.writestr("a.csv", csv_of("a"))
        archive.writestr("b.csv", csv_of("b"))

    with pytest.raises(ValueError, match="the limit is"):
        read(tmp_path / "x.zip")


def test_a_file_delivered_twice_is_read_once_and_the_original_stays(tmp_path):
    project = Project()
    (tmp_path / "first.csv").write_bytes(csv_of("a"))
    project.look(tmp_path)
    (tmp_path / "a.csv").write_bytes(csv_of("a"))
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(csv_of("a")))
    (tmp_path / "b.csv").write_bytes(csv_of("b"))

    originals = {Path(file["file"]).name: file["duplicate_of"] for file in project.look(tmp_path)}

    first = str(tmp_path / "first.csv")
    assert originals == {"a.csv": first, "a.csv.gz": first, "b.csv": None, "first.csv": None}


def test_a_file_is_opened_again_only_if_it_or_an_option_has_changed(export, monkeypatch):
    project = Project()
    before = project.look(export)
    (export / "nothing.csv").unlink()
    with monkeypatch.context() as patch:
        patch.delattr("ebb.inputs.places.File.open")
        assert project.look(export) == before
        with pytest.raises(ValueError, match="cannot be read"):
            project.look(export, date_format="day_first")

    path = export / "deep/er/plain.csv"
    times = path.stat()
    write(path, HEADER.replace(",", ";"), "n;other;2024-01-15;post")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))

    assert ("other",) in project.read(export, select="user_id")


def test_only_parquet_in_time_order_can_be_read_a_month_at_a_time(tmp_path):
    rows = (
        "select 'n' as network_id, n as user_id, date '2024-01-01' + n::int // 200 as day from range(100000) as t (n)"
    )
    for name, time, order in [
        ("ordered", "day", "day"),
        ("shuffled", "day", "hash(user_id)"),
        ("text", "day::text", "day"),
    ]:
        query = f"select network_id, user_id, {time} as occurred_at from ({rows}) order by {order}"
        duckdb.sql(query).to_parquet(str(tmp_path / f"{name}.parquet"), row_group_size=2048)
    assert [Path(file["file"]).stem for file in Project().look(tmp_path) if file["is_in_order"]] == ["ordered"]
