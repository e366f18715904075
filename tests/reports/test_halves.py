import pandas as pd

from feeds import export
from harness import score

SHARED = ("scorers", "discrimination", "stability", "lift", "curves", "calibration", "brier", "intervals", "verdict")


def test_each_half_keeps_its_own_rows_and_members_go_when_turned_off(tmp_path):
    def reports(only, **settings):
        run = score(tmp_path / "out", **export(tmp_path, 14, only=only), **settings)
        return {name: run[f"report_{name}"] for name in SHARED}

    both = reports(["events", "calls"], members=True, customers="everyone")
    assert set(both["lift"].population) == {"network", "member", "subscriber"}
    calls_alone, events_alone = reports(["calls"], customers="everyone"), reports(["events"], members=False)
    for name, rows in both.items():
        pd.testing.assert_frame_equal(calls_alone[name], rows, obj=name)
        pd.testing.assert_frame_equal(
            events_alone[name], rows[rows.population != "member"].reset_index(drop=True), obj=name
        )
