import pandas as pd

from feeds import export, month
from harness import score


def test_a_month_is_published_again_once_and_leaves_a_record(tmp_path):
    settings = export(tmp_path, 12, only=["events"]) | {"members": True, "select": ["+member_risk_published"]}
    first = score(tmp_path / "out", **settings)["member_risk_published"]
    is_named = first.score_month == month(10)

    # Another length of silence changes the probabilities.
    settings["republish"] = f"{month(10):%Y-%m-%d}"
    run = score(tmp_path / "out", member_silent_months=1, **settings)
    second, replaced = run["member_risk_published"], run["member_risk_published_replaced"]
    pd.testing.assert_frame_equal(second[~is_named], first[~is_named])
    assert second.churn_probability[is_named].tolist() == run["member_risk"].churn_probability[is_named].tolist()
    assert (second.churn_probability != first.churn_probability)[is_named].all()
    pd.testing.assert_frame_equal(replaced[first.columns], first[is_named].reset_index(drop=True))
    assert set(replaced.replaced_by_run_id) == set(second.run_id[is_named])

    run = score(tmp_path / "out", member_silent_months=2, **settings)
    pd.testing.assert_frame_equal(run["member_risk_published"], second)
    pd.testing.assert_frame_equal(run["member_risk_published_replaced"], replaced)
    assert "published months stand" in run.output
