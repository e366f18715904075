"""A headless Chromium, and the reports of whole runs, as they are or after some SQL."""

import csv
import os
import shutil
from functools import cache

import duckdb
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from ebb.dashboard import write_report
from results.cases import CASES, case

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync"]

# Starting Plotly on a busy machine can take longer than the default five seconds.
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def visit(browser):
    """visit(report, view) gives a page, which must log no error and ask for nothing but its own file."""
    pages, complaints = [], []

    def open_page(report, view="", **options):
        page = browser.new_page(**options)
        pages.append(page)
        page.set_default_navigation_timeout(120_000)
        page.on("console", lambda message: message.type in ("error", "warning") and complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on(
            "request",
            lambda request: request.url.startswith((report.as_uri(), "blob:")) or complaints.append(request.url),
        )
        page.goto(f"{report.as_uri()}#{view}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []


@pytest.fixture
def download():
    """download(list) clicks a list's button, and gives the file's rows as text."""

    def rows(locator):
        with locator.page.expect_download() as event:
            locator.get_by_role("button", name="Download CSV").click()
        with event.value.path().open(encoding="utf-8-sig", newline="") as lines:
            return pd.DataFrame(csv.DictReader(lines))

    return rows


@pytest.fixture(scope="session")
def reported(request, once, public_run, tmp_path_factory):
    """reported(name) gives the results of the demo, a case or a public data set, and their report."""

    @cache
    def run_and_report(name):
        if name == "demo":
            run = request.getfixturevalue("demo")
        else:
            run = case(once, name) if name in CASES else public_run(name)
        report = tmp_path_factory.mktemp(name) / "report.html"
        write_report(run.database, report)
        return run, report

    return run_and_report


@pytest.fixture(scope="session")
def altered_report(demo, tmp_path_factory):
    """altered_report(alter) is the report of a copy of the demo's database, after alter(connection)."""

    def report(alter):
        folder = tmp_path_factory.mktemp("report")
        database = shutil.copy(demo.database, folder)
        with duckdb.connect(database) as connection:
            alter(connection)
        write_report(database, folder / "report.html")
        (folder / "ebb.duckdb").unlink()
        return folder / "report.html"

    return report
