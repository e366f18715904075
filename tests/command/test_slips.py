"""A slip in next month's command changes nothing in silence."""

import pandas as pd

from harness import dbt, refusal


def test_leaving_out_a_list_or_the_members_is_refused(last_month):
    results, settings = last_month
    before = results.database.read_bytes()
    del settings["churn"], settings["members"]
    message = refusal(results.folder, **settings)
    assert "add --churn none" in message
    assert "--no-members" in message
    assert "--subscribers" not in message
    assert results.database.read_bytes() == before


def test_plain_dbt_refuses_a_cut_roster_until_told_and_names_what_changed(last_month):
    results, settings = last_month
    outcomes, run = results["subscriber_outcomes"], ("run", "--select", "+subscriber_outcomes")
    pd.read_csv(settings["subscribers"]).head(20).to_csv(settings["subscribers"], index=False)
    for name in ("events", "members", "min_mau"):
        del settings[name]

    assert not dbt(results.folder, *run, **settings).success
    assert "The roster lacks" in (results.folder / "dbt.log").read_text()
    pd.testing.assert_frame_equal(results["subscriber_outcomes"], outcomes)

    settings |= {"new_roster": True, "churn": "none", "offer_cost": 12, "horizon_months": 4}
    assert dbt(results.folder, *run, **settings).success
    assert results["subscriber_outcomes"].subscriber_id.nunique() == 20
    # The horizon belongs to the half that did not run, and that half keeps its members.
    notice = (results.folder / "dbt.log").read_text().split("Settings changed since the last run: ")[1].splitlines()[0]
    assert notice.startswith("churn from ")
    assert notice.split("; ", 1)[1] == "offer_cost from 10 to 12.0."
    assert not results["member_risk_published"].empty
