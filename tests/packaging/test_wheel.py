"""The wheel, installed in a read-only folder and used from another, as the example workflow uses it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml

from feeds import export, month
from harness import PROJECT, Results

# Root writes to a read-only folder, unless it gives up the capability to.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
VERSION = yaml.safe_load((PROJECT / "dbt_project.yml").read_bytes())["version"]
STEPS = yaml.safe_load((PROJECT / "examples/github/ebb.yml").read_bytes())["jobs"]["refresh"]["steps"]


def files_in(folder, prefix=""):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {prefix + str(path.relative_to(folder)) for path in files if "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=PROJECT, check=True)
    return folder / f"dbt_ebb-{VERSION}-py3-none-any.whl"


@pytest.fixture(scope="module")
def site(wheel, tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    options = ["--quiet", "--disable-pip-version-check", "--no-index", "--no-deps", "--no-compile", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, wheel], check=True)
    subprocess.run(["chmod", "-R", "a-w", site], check=True)
    yield site
    subprocess.run(["chmod", "-R", "u+w", site], check=True)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


def workflow_step(name):
    return next(step["run"] for step in STEPS if step.get("name") == name)


@pytest.fixture(scope="module")
def shell(site, home):
    """shell(script) gives a script's output, with the installed ebb ahead of the checkout's."""
    path = os.pathsep.join([str(site / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])

    def run(script, **variables):
        environment = {"PATH": path, "PYTHONPATH": str(site), "HOME": str(home), **variables}
        command = [*UNPRIVILEGED, "bash", "-e", "-c", script]
        done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def scored(shell, home, site):
    """The results of the example workflow's own commands."""
    as_of = export(home, 16)["as_of"]
    (home / "settings.yml").write_text("ebb_events: events.parquet\nebb_calls: calls.parquet\nebb_customers: everyone")
    # With a home that it cannot write to either, Numba has nowhere to keep its kernels.
    shell(workflow_step("Score"), AS_OF=as_of, HOME=str(site))
    assert all((home / kept).is_file() for kept in STEPS[-1]["with"]["path"].split())
    return Results(home / "ebb-output")


def test_the_wheel_holds_the_package_and_the_dbt_project_and_nothing_else(wheel):
    expected = files_in(PROJECT / "python")
    expected |= {"ebb_dbt_project/dbt_project.yml", "ebb_dbt_project/profiles.yml.example"}
    for folder in ("macros", "models", "seeds", "tests/dbt"):
        expected |= files_in(PROJECT / folder, f"ebb_dbt_project/{folder}/")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_installed_copy_is_the_one_that_runs(shell, site):
    assert shell("python -c 'from ebb.command.project import *; print(project_folder())'").startswith(str(site))
    assert shell("ebb --version").split()[-1] == VERSION


def test_it_scores_both_halves_without_a_warning_or_a_write_to_its_folder(scored, site):
    (run,) = scored["runs"].itertuples()
    assert (run.status, run.version, run.events_as_of, run.calls_as_of) == ("complete", VERSION, month(16), month(16))
    assert "[warn" not in (scored.folder / ".work/dbt.log").read_text()
    assert not list(site.rglob("__pycache__"))


@pytest.mark.parametrize(("population", "rank"), [("network", "watch_rank"), ("subscriber", "contact_rank")])
def test_it_reports_and_explains(scored, shell, population, rank):
    query = f"from {population}_risk where reason is not null order by score_month desc, {rank}"
    riskiest = scored.query(query).iloc[0]
    assert riskiest.reason in shell(f"ebb explain {population} {riskiest[f'{population}_id']}")
    assert riskiest[f"{population}_id"] in (scored.folder / "report.html").read_text()


@pytest.mark.parametrize(("last_run", "download", "exit_code"), [("", 0, 1), ("17", 1, 1), ("17", 0, 0)])
def test_the_example_workflow_goes_on_only_from_earlier_results(last_run, download, exit_code):
    gh = f'gh() {{ if [ "$2" = list ]; then echo {last_run}; else return {download}; fi; }}\n'
    done = subprocess.run(["bash", "-e", "-c", gh + workflow_step("Fetch the last results")], capture_output=True)
    assert (done.returncode, b"start_over" in done.stdout) == (exit_code, exit_code != 0)
