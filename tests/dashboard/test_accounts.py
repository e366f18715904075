"""What is said of accounts that are new, cancelled or long gone."""

import re

import pandas as pd

from harness import ebb, score
from results.cases import MONTHS, communities


def test_a_first_month_has_no_trend_and_every_count_says_who_is_in_it(tmp_path):
    sizes = {"live": [20] * 14, "new": [0] * 13 + [20], "left": [20] * 11 + [0] * 3, "gone": [20] + [0] * 13}
    communities(sizes).to_parquet(tmp_path / "events.parquet")
    pd.DataFrame({"network_id": ["left"], "cancelled_at": [MONTHS[11]]}).to_parquet(tmp_path / "left.parquet")
    run = score(tmp_path, events=tmp_path / "events.parquet", cancellations=tmp_path / "left.parquet")
    assert ebb("report", "--out", tmp_path).exit_code == 0
    page = (tmp_path / "report.html").read_text()

    assert "Showing 4 of 4, including 1 cancelled<" in page
    assert "1 cancelled; 1 fell silent before the cancellations begin." in page
    assert "long_gone" not in page
    assert re.search(r"<h1[^>]*>new .*>No trend yet<", page)
    assert re.search(r"<h1[^>]*>live .*>Steady<", page)
    for said in (run.output, ebb("explain", "network", "new", "--out", tmp_path).output):
        assert re.search(r"(?m)^(new|February 2026) .*No trend yet", said)
