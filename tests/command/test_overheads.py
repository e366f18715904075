import tempfile
from pathlib import Path
from types import SimpleNamespace

import dbt.compilation
import duckdb
import pytest
from dbt_common.clients.jinja import get_template

from ebb.command.overheads import cut_overheads
from ebb.command.project import as_plain_text

cut_overheads()


@pytest.mark.parametrize("sql", ["select n + 1 from one", "with two as (select n + 1 from one) select * from two"])
def test_ephemeral_parents_go_in_front_of_a_model_whatever_its_comments_say(sql):
    parent = SimpleNamespace(sql=" one as (select 1 as n)")
    joined = dbt.compilation.inject_ctes_into_sql(f"-- One row, with 'it.\n\n-- select\n{sql}", [parent])
    assert duckdb.sql(joined).fetchall() == [(2,)]


def test_templates_are_kept_but_no_text_of_the_users(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert get_template("{{ 'ours' | upper }}", {}).render({}) == "OURS"
    assert get_template(as_plain_text("{secret}"), {}).render({}) == "{secret}"
    assert get_template("secret", {}, native=True).render({}) == "secret"
    (kept,) = (Path.read_bytes(file) for file in tmp_path.glob("*/*.cache"))
    assert b"OURS" in kept


def test_a_cache_that_cannot_be_written_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    assert get_template("{{ 40 + 2 }}", {}).render({}) == "42"
