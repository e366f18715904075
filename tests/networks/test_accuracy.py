import json
import shutil

import pandas as pd
import pytest

from benchmarks.prior import SETS, figures, fit_prior, held_out_figures
from ebb.risk.networks import PRIOR_FILE
from public_data import public_file


def test_the_shipped_prior_is_what_the_public_data_gives(public_run):
    refitted = fit_prior([public_run(name).database for name in SETS])
    assert refitted == pytest.approx(json.loads(PRIOR_FILE.read_bytes()), abs=0.002)


def test_accuracy_on_sets_that_the_prior_never_saw(public_run, tmp_path):
    databases = {}
    for name in SETS:
        # Views name their database, so a copy keeps the file's name.
        databases[name] = tmp_path / name / "ebb.duckdb"
        databases[name].parent.mkdir()
        shutil.copyfile(public_run(name).database, databases[name])
    held_out = held_out_figures(public_file("communities"), databases)

    assert held_out.network_months.tolist() == [1854, 1130, 113, 354]
    assert held_out.auc.mean() >= 0.84
    assert (held_out.auc >= held_out.mean_mau_auc - 0.01).all()
    assert held_out.calibration_error.drop("gitter").mean() <= 0.05
    assert held_out.coverage.mean() == pytest.approx(0.8, abs=0.05)
    assert held_out.brier.ne(pd.Series({name: figures(public_run(name).database)["brier"] for name in SETS})).all()


def test_accuracy_on_the_demos_larger_networks(demo):
    measured = figures(demo.database)
    assert measured["auc"] > measured["mean_mau_auc"]
    assert measured["calibration_error"] < 0.06
    assert measured["coverage"] == pytest.approx(0.8, abs=0.1)


def test_a_shared_decline_is_true_of_the_gitter_rooms(public_run):
    gitter = public_run("gitter")
    health = gitter["network_health"]
    mau = health.pivot(index="score_month", columns="network_id", values="mau")
    judged = health.assign(has_ratio=health.health_ratio.notna()).pivot(
        index="score_month", columns="network_id", values="has_ratio"
    )
    recent = mau.fillna(0).rolling(3).mean().where(judged == 1).sum(axis=1)
    earlier = mau.shift().rolling(11, min_periods=1).mean().where(judged == 1).sum(axis=1)
    reasons = gitter.query("from network_risk where reason_kind = 'shared_decline'")
    assert len(reasons) > 0
    stated = reasons.reason.str.extract(r"(\d+)% below")[0].astype(int)
    assert stated.to_numpy() == pytest.approx(
        (100 - 100 * recent / earlier)[reasons.score_month].to_numpy(), abs=0.5001
    )


def test_the_reports_judge_the_probability_and_its_tiers(demo):
    rates = demo.query("from report_tiers where tiering = 'risk_tier' order by tier_order").churn_rate
    assert len(rates) == 5
    assert rates.is_monotonic_decreasing
    bands = demo.query("from report_calibration where population = 'network' and scorer = 'churn_probability'")
    judged = demo.query(
        "from network_risk join network_outcomes using (network_id, score_month) "
        "where status = 'scored' and churned is not null"
    )
    assert bands.n.sum() == len(judged)
