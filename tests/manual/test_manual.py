"""The manual's commands and queries work, and it leaves out no setting, table or page."""

import contextlib
import json
import re
import shlex

import pytest

from harness import PROJECT, ebb

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def run_commands(page, folder):
    commands = [shlex.split(line) for block in blocks(page, "sh") for line in block.splitlines()]
    with contextlib.chdir(folder):
        outcomes = [ebb(*arguments) for program, *arguments in commands if program == "ebb"]
    assert [outcome.output for outcome in outcomes if outcome.exit_code] == []
    return outcomes


def test_the_command_page_works_on_the_demo(demo, tmp_path):
    (tmp_path / "ebb-demo").symlink_to(demo.folder)
    assert len(run_commands(PROJECT / "docs" / "command.md", tmp_path)) == 3


@pytest.mark.parametrize(
    "query",
    [pytest.param(query, id=page.stem) for page in PAGES for query in blocks(page, "sql") if "{{" not in query],
)
def test_every_query_finds_rows_in_the_demo(demo, query):
    assert len(demo.query(query)) > 0


def test_every_setting_is_listed_with_its_default(demo):
    page = (PROJECT / "docs" / "settings.md").read_text()
    names = re.findall(r"'(\w+)': \{'type'", (PROJECT / "macros/settings/known_settings.sql").read_text())
    inputs = (PROJECT / "docs" / "inputs.md").read_text()
    assert [name for name in names if f"| `{name}` " not in page + inputs] == []
    listed = dict(re.findall(r"^\| `(\w+)`[ †]+\| `?(.+?)`? \|", page, re.MULTILINE))
    defaults = json.loads(demo["runs"].settings[0])
    del defaults["ebb_min_mau"], defaults["ebb_members"]  # The demo has its own.
    for name, value in defaults.items():
        assert listed[name.removeprefix("ebb_")] == json.dumps(value).strip('"'), name


def test_every_public_relation_is_listed(demo):
    page = (PROJECT / "docs" / "tables.md").read_text() + (PROJECT / "docs" / "evaluation.md").read_text()
    public = demo.query("from information_schema.tables where table_schema = 'main'").table_name
    assert [name for name in public if f"`{name}`" not in page] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each link's file, and the heading that it names, if any."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text())
    return [((page.parent / (path or page.name)).resolve(), heading) for path, heading in found]


@pytest.mark.parametrize("page", [*PAGES, PROJECT / "CHANGELOG.md"], ids=lambda page: page.stem)
def test_every_link_leads_to_a_file_or_a_heading(page):
    assert [file for file, _ in links(page) if not file.exists()] == []
    assert [heading for file, heading in links(page) if heading and heading not in anchors(file)] == []


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) <= {file for file, _ in links(PAGES[0])}
