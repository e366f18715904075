"""The sweep over steps, the choice of K and T, and how the predictions fared."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, f1_score, precision_recall_fscore_support

from harness import dbt, score
from subscribers.diffusion_studies import MODELS, best_f, in_cohort, operator_inputs, reference, whole_run

PAPER = {"spa": (2, 0.16), "spa_clique": (2, 0.02), "ssa": (10, 0.32), "ssa_clique": (3, 0.04)}


@pytest.fixture(scope="module")
def whole(once):
    return whole_run(once)


@pytest.fixture(scope="module")
def judged(whole):
    return reference(whole.database).dropna(subset="churned").astype({"churned": bool})


def rows_of(judged, group):
    rows = in_cohort(judged, group.cohort)
    return rows if pd.isna(group.score_month) else rows[rows.score_month == group.score_month]


def test_best_f_at_each_step_is_the_best_on_the_precision_recall_curve(whole, judged):
    report = whole["report_diffusion_steps"]
    assert report.cohort.nunique() == 6
    groups = report.groupby(["cohort", "model", "score_month"], dropna=False)
    assert all(list(group.steps) == list(range(31)) for _, group in groups)
    assert all(list(group.index[group.is_best]) == [group.f_measure.idxmax()] for _, group in groups)

    overall = report[(report.cohort == "all") & report.score_month.isna()]
    for cut in pd.concat([overall, report.sample(200, random_state=1)]).itertuples():
        rows = rows_of(judged[["score_month", "segment", "is_seed_neighbour", "churned"]], cut)
        energy = judged[f"{cut.model}_{cut.steps}"][rows.index]
        assert cut.f_measure == pytest.approx(best_f(rows.churned, energy), abs=1e-9)
        assert cut.f_measure == pytest.approx(f1_score(rows.churned, energy > cut.threshold), abs=1e-9)


def test_k_and_t_are_the_best_on_the_pooled_earlier_months(whole, judged):
    choices = whole["diffusion_choices"]
    assert sorted(set(choices.training_months)) == [0, 1, 2, 3]
    for choice in choices.itertuples():
        earlier = judged[judged.score_month < choice.score_month]
        assert choice.training_churners == earlier.churned.sum()
        if earlier.empty:
            assert (choice.steps, choice.threshold) == PAPER[choice.model]
            continue
        by_step = [best_f(earlier.churned, earlier[f"{choice.model}_{step}"]) for step in range(31)]
        assert choice.steps == np.argmax(np.round(by_step, 12))
        flagged = earlier[f"{choice.model}_{choice.steps}"] > choice.threshold
        assert f1_score(earlier.churned, flagged) == pytest.approx(max(by_step), abs=1e-9)


def test_a_threshold_that_flags_most_stayers_is_never_learnt(public_run):
    """Half of MathOverflow's users go silent each month, so flagging everyone has the best F-measure."""
    results = public_run("mathoverflow")
    flagged = results.query("""
        select model, avg(is_predicted_churner::int) as share
        from subscriber_energy
        join subscriber_outcomes using (subscriber_id, score_month)
        join diffusion_choices using (score_month, model)
        where not churned and training_months > 0 group by model""")
    assert len(flagged) > 0
    assert flagged.share.max() < 0.55


def test_energies_are_those_at_the_chosen_and_the_fixed_steps(whole):
    energies = whole.query("select * from subscriber_energy where is_ranked").merge(reference(whole.database))
    assert len(energies.merge(whole["diffusion_choices"])) == len(energies) == 4 * len(reference(whole.database))
    for (model, steps), rows in energies.groupby(["model", "steps"]):
        np.testing.assert_allclose(rows.energy, rows[f"{model}_{steps}"], rtol=0, atol=1e-11)

    fixed = whole.query("from diffused_energies join graph_nodes using (node)").merge(reference(whole.database))
    for model in MODELS:
        np.testing.assert_allclose(fixed[f"{model}_fixed"], fixed[f"{model}_{PAPER[model][0]}"], rtol=0, atol=1e-11)


def test_predictions_are_measured_as_scikit_learn_measures_them(whole, judged):
    flags = whole["subscriber_energy"].pivot(
        index=["subscriber_id", "score_month"], columns="model", values="is_predicted_churner"
    )
    flagged = judged.merge(flags.reset_index())
    report = whole["report_diffusion_predictions"]
    assert len(report) == 6 * 4 * 4
    for group in report.itertuples():
        rows = rows_of(flagged, group)
        counts = confusion_matrix(rows.churned, rows[group.model], labels=[False, True]).ravel()
        assert [group.true_negatives, group.false_positives, group.false_negatives, group.true_positives] == [*counts]
        measures = precision_recall_fscore_support(
            rows.churned, rows[group.model], average="binary", zero_division=np.nan
        )
        np.testing.assert_allclose([group.precision, group.recall, group.f_measure], measures[:3], atol=1e-9)
        if group.cohort == "seed_neighbours" and rows.churned.any():
            best = max(best_f(rows.churned, rows[f"{group.model}_{step}"]) for step in range(31))
            assert group.share_of_best == pytest.approx(measures[2] / best, abs=1e-9)


def test_later_data_changes_no_choice_or_measure(whole, once, tmp_path):
    select = ["+subscriber_energy", "+subscriber_features"]
    cut = score(tmp_path, select=select, as_of="2025-11-01", **operator_inputs(once))
    for query in [
        "from diffusion_choices",
        "from subscriber_energy",
        "select * exclude (churned, known_index) from (from subscriber_features where lifetime_months > 0)",
    ]:
        before, after = (run.query(f"{query} where score_month <= '2025-11-01' order by all") for run in (cut, whole))
        pd.testing.assert_frame_equal(before, after, check_exact=True)
    assert cut["diffusion_choices"].training_months.max() == 1


def test_a_month_is_not_learnt_from_until_its_silences_could_be_complete(once, tmp_path):
    calls = operator_inputs(once)["calls"]
    results = score(tmp_path, select=["+diffusion_choices"], calls=calls, seed_months=1, inactive_months=2)
    choices = results.query(
        "select score_month, max(training_months) as training_months from diffusion_choices group by 1 order by 1"
    )
    assert list(choices.training_months) == [0, 0, 1, 2, 3]


def test_the_papers_table_2_counts_give_its_precision_recall_and_f(tmp_path):
    outcome = dbt(tmp_path, "build", "--target", "demo", "--select", "paper_diffusion_results")
    assert {result.node.name: result.status for result in outcome.result} == {
        "paper_diffusion_results": "success",
        "paper_diffusion_table_2": "pass",
        "ebb-on-run-end-0": "success",
    }
