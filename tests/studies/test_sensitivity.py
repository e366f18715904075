"""Each variant of the sensitivity study equals a run with that setting."""

import pandas as pd
import pytest

from harness import score
from subscribers.diffusion_studies import operator_inputs, whole_run

BEST = "select model, score_month, churners, steps, threshold, f_measure from"


def assert_variant_is_run(study, variant, run):
    pd.testing.assert_frame_equal(
        study.query(f"{BEST} report_sensitivity where variant = '{variant}' order by model"),
        run.query(
            f"{BEST} report_diffusion_steps where cohort = 'all' and score_month = '2025-12-01' and is_best order by 1"
        ),
        check_exact=True,
    )


def test_the_baseline_is_the_run_itself_and_each_variant_changes_one_setting(once):
    study = whole_run(once)
    assert_variant_is_run(study, "baseline", study)
    settings = study.query(
        "select distinct variant, min_edge_events, long_call_seconds, spreading_factor from report_sensitivity"
    ).set_index("variant")
    assert sorted((settings != settings.loc["baseline"]).sum(axis=1)) == [0, 1, 1, 1, 1, 1, 1]


@pytest.mark.parametrize("variant", ["min_edge_events halved", "long_call_seconds doubled", "spreading_factor raised"])
def test_a_variant_equals_a_run_with_its_setting(once, tmp_path, variant):
    study, setting = whole_run(once), variant.split()[0]
    value = study.query(f"select {setting} from report_sensitivity where variant = '{variant}'").iat[0, 0].item()
    run = score(tmp_path, select=["+report_diffusion_steps"], **{setting: value}, **operator_inputs(once))
    assert_variant_is_run(study, variant, run)
