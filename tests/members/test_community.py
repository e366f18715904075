"""A real community, through the command and with default settings."""

import pandas as pd
from sklearn.metrics import roc_auc_score

from harness import score
from members.raw_rows import assert_reasons_are_true
from public_data import public_file


def test_a_slack_workspace_gets_a_list_of_regulars_with_true_reasons(once):
    events = public_file("communities/slack_workspace.parquet")
    run = once("slack-members", lambda folder: score(folder, events=events, members=True, select=["+member_scores"]))
    risks = run["member_risk"]
    top = risks[risks.contact_rank <= 20]
    assert_reasons_are_true(top[top.score_month >= "2023-10-01"], pd.read_parquet(events))
    assert top[top.score_month == top.score_month.max()].is_regular.sum() >= 15

    judged = run["member_scores"]
    assert roc_auc_score(judged.churned, judged.churn_probability) > 0.82
    assert roc_auc_score(judged.churned, judged.months_active) < 0.79
