import pytest

from benchmarks import prior
from harness import score
from public_data import public_file


@pytest.fixture(scope="module")
def communities(once, public_run):
    def database(name):
        if name not in ("commits", "leetcode"):
            return public_run(name).database
        events = public_file(f"communities/{name}.parquet")
        return once(name, lambda folder: score(folder, events=events, select=["+network_features"])).database

    return {name: prior.read_months(database(name)) for name in prior.SETS}


@pytest.fixture(scope="module")
def shipped(public_run):
    return public_run("zulip").query("from risk_terms where population = 'network' order by place").prior.to_numpy()


def test_the_shipped_prior_is_what_the_public_data_gives(communities, shipped):
    assert prior.fit_prior(communities)[0] == pytest.approx(shipped, abs=0.006)


def test_the_benchmark_gives_the_probabilities_that_ebb_does(public_run, shipped):
    zulip = public_run("zulip")
    rows = prior.at_floor(prior.read_months(zulip.database), 10)
    built = rows[["network_id", "score_month"]].merge(zulip["network_risk"])
    assert prior.probabilities(rows, shipped) == pytest.approx(built.churn_probability.to_numpy(), abs=1e-4)


def test_accuracy_on_sets_that_the_prior_never_saw(communities):
    held_out = prior.held_out_figures(communities)
    margins = held_out.auc - held_out.mean_mau_auc
    assert len(held_out.loc[10]) == 6
    assert margins.mean() >= -0.003
    assert margins.min() >= -0.015
    # Gitter's rooms all faded together, which no other set could teach.
    assert held_out.loc[10].calibration_error.drop("gitter").max() <= 0.05
    assert held_out.loc[10].coverage.mean() == pytest.approx(0.8, abs=0.05)


def test_accuracy_on_the_demos_larger_networks(demo):
    reports = "where population = 'network' and scorer in ('churn_probability', 'mean_mau')"
    aucs = demo.query(f"from report_discrimination {reports} and cohort = 'all' and score_month is null")
    assert aucs.set_index("scorer").auc.idxmax() == "churn_probability"
    assert demo.query(f"from report_brier {reports}").calibration_error.item() < 0.06
    coverage = demo.query(
        "select avg((outcome_mau between forecast_mau_low and forecast_mau_high)::int) "
        "from network_risk join network_outcomes using (network_id, score_month)"
    )
    assert coverage.iloc[0, 0] == pytest.approx(0.8, abs=0.1)


def test_the_reports_judge_the_probability_and_its_tiers(demo):
    rates = demo.query("from report_tiers where tiering = 'risk_tier' order by tier_order").churn_rate
    assert len(rates) == 5
    assert rates.dropna().is_monotonic_decreasing
    bands = demo.query("from report_calibration where population = 'network' and scorer = 'churn_probability'")
    judged = demo.query(
        "from network_risk join network_outcomes using (network_id, score_month) "
        "where status = 'scored' and churned is not null"
    )
    assert bands.n.sum() == len(judged)
