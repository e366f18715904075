"""Excel workbooks."""

import zipfile
from datetime import date, datetime, time, timedelta

import pytest
import xlsxwriter

from inputs.looking import HEADER, read

FORMATS = {date: "dd/mm/yy", datetime: "dd/mm/yy hh:mm", time: "hh:mm:ss", timedelta: "[h]:mm:ss"}


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row, start=1):
                    sheet.write(down, across, cell, book.add_format({"num_format": FORMATS.get(type(cell), "General")}))
    return path


def events(user):
    return [HEADER.split(","), ["n", user, date(2024, 4, 3), "post"]]


def test_cells_keep_their_meaning_between_a_title_and_totals(tmp_path):
    rows = [
        ['Calls of "April'],
        [],
        ["From", "To", "Date", "Time", "Duration"],
        ["007", 447700900123, date(2024, 4, 3), time(23, 30), 1.234],
        [12, 1234567890123456789, datetime(2024, 4, 4), time(0, 5), timedelta(hours=25)],
        [],
        ["Total", None, None, None, 90001.234],
    ]

    assert read(workbook(tmp_path / "c.xlsx", Sheet1=rows), input="calls") == [
        ("007", "447700900123", "2024-04-03 23:30:00", "1.2340"),
        ("12", "1.23456789012346E+18", "2024-04-04 00:05:00", "90000"),
    ]


def test_the_sheet_is_the_one_asked_for_or_named_so_or_the_only_one_that_fits(tmp_path):
    fits = workbook(tmp_path / "a.xlsx", Notes=[["About"]], Empty=[], Data=events("a"))
    named = workbook(tmp_path / "b.xlsx", Old=events("old"), Events=events("b"))
    with zipfile.ZipFile(tmp_path / "x.zip", "w") as archive:
        archive.write(workbook(tmp_path / "c.xlsx", Data=events("c")), "c.xlsx")
    empty = workbook(tmp_path / "d.xlsx", Empty=[])

    rows = read(fits, named, f"{named}#Old", tmp_path / "x.zip", empty, select="user_id")

    assert rows == [("a",), ("b",), ("c",), ("old",)]


@pytest.mark.parametrize("choice", ["", "#June"])
def test_a_doubtful_sheet_is_refused(tmp_path, choice):
    path = workbook(tmp_path / "e.xlsx", April=events("a"), May=events("b"))

    with pytest.raises(ValueError, match=r"has the sheets April, May\. .*e\.xlsx#April"):
        read(f"{path}{choice}")


def test_a_workbook_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("ebb.inputs.workbooks.MOST_UNPACKED_BYTES", 1000)

    with pytest.raises(ValueError, match="Save it as CSV"):
        read(workbook(tmp_path / "e.xlsx", Data=events("a")))
