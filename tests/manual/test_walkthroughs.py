"""Each walkthrough works as written in an empty folder, and prints what its page says."""

import contextlib
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from ebb.demo import samples
from harness import PROJECT, ebb

CUT = "...\n"


def run(command):
    match shlex.split(command):
        case ["head", "-3", file]:
            return "".join(Path(file).read_text().splitlines(keepends=True)[:3])
        case ["python", "-m", samples.__name__, kind]:
            outcome = CliRunner().invoke(samples.main, [kind])
        case ["ebb", *arguments]:
            outcome = ebb(*arguments)
        case _:
            pytest.fail(f"No way to run {command}")
    assert outcome.exit_code == 0, outcome.output
    return outcome.output


def unwrapped(text):
    return " ".join(text.split())


def steps(page):
    """Each command of the page's console blocks, with the output quoted under it."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
        for step in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            yield step.split("\n", 1)


@pytest.mark.parametrize(
    ("name", "exported", "rank"),
    [
        ("community", "members.csv", "contact_rank"),
        ("accounts", "watch_list.csv", "watch_rank"),
        ("operator", "to_call.csv", "contact_rank"),
    ],
)
def test_a_walkthrough_leads_from_an_export_to_a_list(name, exported, rank, tmp_path):
    page = PROJECT / "docs" / f"{name}.md"
    with contextlib.chdir(tmp_path):
        for command, quoted in steps(page):
            printed = run(command)
            for passage in quoted.split(CUT):
                assert unwrapped(passage) in unwrapped(printed), f"{command} printed:\n{printed}"

    listed = pd.read_csv(tmp_path / exported)
    assert set(listed.score_month) == {"2026-01-01"}
    assert listed[rank].dropna().is_monotonic_increasing
    assert listed.reason[0] in page.read_text()
    assert listed.reason[0] in (tmp_path / "ebb-output" / "report.html").read_text()


def test_the_readme_opens_with_the_first_walkthroughs_command():
    commands = re.findall(r"^ebb (?:import|run) .*", (PROJECT / "README.md").read_text(), re.MULTILINE)
    assert commands == ["ebb import slack export.zip"]
    assert commands[0] in dict(steps(PROJECT / "docs" / "community.md"))


def test_a_sample_never_replaces_a_file(tmp_path):
    (tmp_path / "accounts.csv").write_text("mine")
    with contextlib.chdir(tmp_path):
        outcome = CliRunner().invoke(samples.main, ["accounts"])
    assert outcome.exit_code == 1
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"accounts.csv": "mine"}
