models:
  - name: report_intervals
    description: 95% intervals over all months, from resampling whole networks or subscribers. There are none with fewer than ten of them in a class.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, cohort, scorer, metric, percentile]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: cohort
        data_type: string
        description: '`all`, or `shared_rows` and `regulars` for the comparisons behind the verdict.'
      - name: scorer
        data_type: string
        description: The scorer, as listed in `report_scorers`.
      - name: metric
        data_type: string
        description: '`auc`, `lift`, or `auc_margin`: AUC less the best baseline''s.'
        data_tests:
          - accepted_values: {arguments: {values: [auc, lift, auc_margin]}}
      - name: percentile
        data_type: integer
        description: The lift's percentile. Null for other metrics.
      - name: estimate
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The exact value on every row.
      - name: low
        data_type: *double
        description: The interval's lower end.
      - name: high
        data_type: *double
        description: The interval's upper end.

  - name: report_verdict
    description: Which scorer ranks best, and whether it clearly beats the best simple baseline on the same rows.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: verdict
        data_type: string
        description: The verdict in plain words.
      - name: finding
        data_type: string
        description: How the challenger stands against the best baseline (`beats`, `unclear`, `loses`), or why there is no verdict (`absent`, `no_outcomes`, `one_class`, `too_few`).
        data_tests:
          - accepted_values: {arguments: {values: [beats, unclear, loses, absent, no_outcomes, one_class, too_few]}}
      - name: n
        data_type: bigint
        description: Rows with a known outcome that every scorer scores.
      - name: churners
        data_type: bigint
        description: Those of them that churned.
      - name: best_scorer
        data_type: string
        description: The scorer with the highest AUC, retrospective ones aside.
      - name: best_baseline
        data_type: string
        description: The baseline with the highest AUC.
      - name: challenger
        data_type: string
        description: The method or probability with the highest AUC.
      - name: margin
        data_type: *double
        description: The challenger's AUC less the best baseline's.
      - name: margin_low
        data_type: *double
        description: The lower end of its 95% interval, which allows for having picked both from many.
      - name: margin_high
        data_type: *double
        description: The upper end.
      - name: paper_finding
        data_type: string
        description: How the paper's method (`health_ratio` or `ssa_clique`) stands against the best baseline. Null for members.
        data_tests:
          - accepted_values: {arguments: {values: [beats, unclear, loses]}}

  - name: resampling_rows
    description: One row per sampled unit and month, with its weight and scores.

  - name: resampled_intervals
    description: One row per population, cohort, scorer and metric, with its interval.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_events', none) is not none or var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"

  - name: worded_verdicts
    description: One row per population, with its verdict.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_events', none) is not none or var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"
