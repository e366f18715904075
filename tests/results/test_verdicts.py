"""The plain verdict, on hand-made reports."""

import duckdb
import pytest

from ebb.results import Results
from ebb.results.verdicts import plain_verdict

REPORTS = """
    create table report_verdict as
    select 'network' as population, 'loses' as finding, 'churn_probability' as challenger, 'mau' as best_baseline,
        '' as verdict;
    create table report_scorers as select 'network' as population, *
    from (values ('churn_probability', 'ebb', 'probability', 1), ('mau', 'MAU', 'baseline', 2))
        as rows(scorer, label, kind, list_order);
    create table report_intervals as
    select 'network' as population, 'shared_rows' as cohort, 'churn_probability' as scorer, 'auc_margin' as metric,
        -0.08 as low, -0.02 as high;
    create table report_discrimination as select 'network' as population, 'shared_rows' as cohort, * from (values
        ('churn_probability', null, 15, 4, 0.61::double), ('mau', null, 15, 4, 0.66),
        ('churn_probability', date '2025-01-01', 11, 2, {}), ('mau', date '2025-01-01', 11, 2, 0.66),
        ('churn_probability', date '2025-02-01', 4, 2, 0.25), ('mau', date '2025-02-01', 4, 2, 0.66)
    ) as rows(scorer, score_month, n, churners, auc)
"""


# January has 18 pairs and February 4: (18 * 0.8 + 4 * 0.25) / 22 = 0.7.
@pytest.mark.parametrize(
    ("january", "finding", "ending"), [(0.8, "unclear", "ebb got 70% and that rule 66%."), (0.7, "loses", "get 50%.")]
)
def test_a_rule_does_better_only_if_it_also_does_within_months(january, finding, ending):
    with duckdb.connect() as connection:
        connection.execute(REPORTS.format(january))
        verdict = plain_verdict(Results(connection), "network", "account")
    assert verdict["finding"] == finding
    assert verdict["figures"].endswith(ending)
