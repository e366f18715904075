models:
  - name: report_discrimination
    description: How well each scorer ranks churners above the rest. The metrics are null for a group with one class.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, cohort, scorer, score_month]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: cohort
        data_type: string
        description: '`all`; `shared_rows`, which every scorer scores; `segment: <name>`; a size band such as `mau_100_to_499`; `full_window`; `regulars`; or `seed_neighbours`.'
      - name: scorer
        data_type: string
        description: The scorer, as listed in `report_scorers`.
      - name: score_month
        data_type: date
        description: The month scored. Null for all months together.
      - name: n
        data_type: bigint
        description: Rows with a score and a known outcome.
      - name: churners
        data_type: bigint
        description: Those of them that churned.
      - name: auc
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The chance that a churner is ranked above a survivor, with a tie as half.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: average_precision
        data_type: *double
        description: The mean, over churners, of the churn rate among those ranked at least as high.
      - name: ks
        data_type: *double
        description: The largest gap, in either direction, between churners' and survivors' score distributions.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: report_stability
    description: The mean and spread of each scorer's monthly AUC.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, cohort, scorer]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: cohort
        data_type: string
        description: '`all`; `shared_rows`, which every scorer scores; `segment: <name>`; a size band such as `mau_100_to_499`; `full_window`; `regulars`; or `seed_neighbours`.'
      - name: scorer
        data_type: string
        description: The scorer, as listed in `report_scorers`.
      - name: months
        data_type: bigint
        description: Score months with both classes.
      - name: mean_auc
        data_type: *double
        description: The mean of their AUCs.
      - name: auc_deviation
        data_type: *double
        description: Their sample standard deviation. Null for fewer than two months.
      - name: min_auc
        data_type: *double
        description: The worst month's AUC.
      - name: max_auc
        data_type: *double
        description: The best month's AUC.

  - name: report_lift
    description: The churners found among each month's riskiest. The metrics are null for a group with one class.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, cohort, scorer, score_month, percentile]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: cohort
        data_type: string
        description: '`all`; `shared_rows`, which every scorer scores; `segment: <name>`; a size band such as `mau_100_to_499`; `full_window`; `regulars`; or `seed_neighbours`.'
      - name: scorer
        data_type: string
        description: The scorer, as listed in `report_scorers`.
      - name: score_month
        data_type: date
        description: The month scored. Null for all months together.
      - name: percentile
        data_type: integer
        description: The top 5, 10, ... 100 per cent, taken within each month. A tie at the cut is shared pro rata.
      - name: lift
        data_type: *double
        description: Churners found, as a multiple of what a random choice finds.
      - name: captured_share
        data_type: *double
        description: Churners found, as a share of all churners.

  - name: report_curves
    description: At most 200 points of each ROC and precision-recall curve, over all months. The ROC curve starts at (0, 0), which has no row.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, cohort, scorer, flagged]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: cohort
        data_type: string
        description: '`all`; `shared_rows`, which every scorer scores; `segment: <name>`; a size band such as `mau_100_to_499`; `full_window`; `regulars`; or `seed_neighbours`.'
      - name: scorer
        data_type: string
        description: The scorer, as listed in `report_scorers`.
      - name: flagged
        data_type: bigint
        description: Rows at or above the cut-off.
      - name: false_positive_rate
        data_type: *double
        description: The share of survivors flagged.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: recall
        data_type: *double
        description: The share of churners flagged.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: flagged_churn_rate
        data_type: *double
        description: 'Precision: the share of the flagged who churned.'
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: score_steps
    description: One row per population, cohort, scorer, month and tie of scores, with the counts from the riskiest down to it.
