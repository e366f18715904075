"""The faults of a feed that would look like churn."""

import datetime

import pytest

from staging.reading import calls, days, events, write


def observed(reading, model="event_months", column="is_observed"):
    """A letter for each finished month."""
    return "".join("y" if flag == "true" else "n" for _, flag in reading.rows(model, f"month_index, {column}"))


HOLES = [days(1), days(2, 70, last=8), days(3), days(4, 70, first=20), days(5), days(6, 60, last=9) + days(6, 60, 21)]
WEEKLY = [[datetime.date(2024, month, day) for day in (1, 10, 19, 28)] * 50 for month in (1, 2, 3)]
NEW_YEAR = [days(11, year=2023), days(12, 150, last=20, year=2023), days(1, 150, first=8), days(2)]


@pytest.mark.parametrize(
    ("as_of", "cases"),
    [
        (
            None,
            [
                ([days(1), days(2), days(3, 50, last=9)], "yy", {"unfinished month": 50}),
                (HOLES, "ynynyn", {"partial month": 260}),
            ],
        ),
        (
            None,
            [([days(1), days(3)], "yny", {"missing month": 0}), ([days(1, 3), days(3, 3)], "yyy", {"quiet month": 0})],
        ),
        (None, [([days(1), days(2, 2), days(3), days(4, 3)], "ynyn", {"trickle month": 5}), (NEW_YEAR, "yyyy", {})]),
        (
            None,
            [
                ([days(1, 2, year=1970), days(1), days(2), days(5, 1, year=2025)], "yy", {"stray time": 3}),
                ([days(1, first=20), days(2)], "yy", {}),
            ],
        ),
        (
            "2024-04-01",
            [([days(1), days(2, 70, last=10)], "ynn", {"partial month": 70, "missing month": 0}), (WEEKLY, "yyy", {})],
        ),
        (
            "2024-03-10",
            [
                ([days(1, last=1), days(2, 90, last=1)], "yy", {}),
                ([days(n) for n in (1, 2, 3, 4)], "yy", {"unfinished month": 200, "after the as-of date": 200}),
            ],
        ),
    ],
)
def test_the_calendar_tells_a_broken_feed_from_a_collapse(read, tmp_path, as_of, cases):
    """Both feeds have one calendar, so each run tries two cases."""
    reading = read(events=events(tmp_path, *cases[0][0]), calls=calls(tmp_path, *cases[1][0]), as_of=as_of)

    for feed, (_, expected, findings) in zip(("event", "call"), cases, strict=True):
        assert (observed(reading, f"{feed}_months"), reading.findings(f"{feed}s")) == (expected, findings)


def test_as_of_is_never_later_than_today(read, tmp_path):
    before = datetime.datetime.now(datetime.UTC).date()
    [(as_of,)] = read(events=events(tmp_path, days(1)), as_of="2999-01-01").rows("feed_calendar", "distinct as_of")

    assert str(before) <= as_of <= str(datetime.datetime.now(datetime.UTC).date())


def churn(folder, *months):
    dates = [day for month in months for day in month]
    return write(
        folder / "l.csv", "customer,churn_date", "stays,", *(f"{n + 1:02},{day}" for n, day in enumerate(dates))
    )


def test_a_churn_list_extends_the_calendar_and_its_strays_and_notices_do_not(read, tmp_path):
    notice = datetime.date.today() + datetime.timedelta(40)
    listed = churn(tmp_path, days(1, 1, year=2001), days(2, 30), days(3, 30), days(12, 1, year=2025), [notice])
    reading = read(calls=calls(tmp_path, days(1)), churn=listed)

    assert observed(reading, "call_months") == "ynn"
    assert observed(reading, "call_months", "is_churn_observed") == "nyy"
    assert reading.rows("input_churn", "count(*), max(churned_on)") == [("63", str(notice))]


def test_outcomes_are_unknown_after_a_churn_list_ends(read, tmp_path):
    reading = read(calls=calls(tmp_path, *map(days, range(1, 7))), churn=churn(tmp_path, days(1, 6), days(2, 6)))

    assert observed(reading, "call_months", "is_churn_observed") == "yyynnn"
    assert reading.findings("churn") == {"no date": 1, "missing month": 0, "unmatched id": 10}
