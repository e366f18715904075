models:
  - name: report_diffusion_steps
    description: The best F-measure at each diffusion step. The threshold is picked in hindsight, so this is an upper limit. A group without churners has no rows.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [cohort, model, score_month, steps]}}
      - ebb.finite
    columns:
      - name: cohort
        data_type: string
        description: 'Ranked subscribers with a tie: `all`, `segment: <name>` or `seed_neighbours`.'
      - name: model
        data_type: string
        description: '`spa`, `spa_clique`, `ssa` or `ssa_clique`.'
      - name: score_month
        data_type: date
        description: The score month, or null for all months with a known outcome.
      - name: steps
        data_type: integer
        description: 'Steps taken: 0 to 30, or with `ebb_targets` to the largest fixed K.'
      - name: threshold
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The threshold with the best F-measure at this step.
      - name: churners
        data_type: bigint
        description: Churners in the group.
      - name: precision
        data_type: *double
        description: The share of those flagged who churned. Null if nobody is flagged.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: recall
        data_type: *double
        description: The share of churners who were flagged. Null without churners.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: f_measure
        data_type: *double
        description: The harmonic mean of precision and recall.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: is_best
        data_type: boolean
        description: The first step with the group's highest F-measure.

  - name: report_diffusion_predictions
    description: How `is_predicted_churner` fared, with K and T chosen before each month.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [cohort, model, score_month]}}
      - ebb.finite
    columns:
      - name: cohort
        data_type: string
        description: 'Ranked subscribers with a tie: `all`, `segment: <name>` or `seed_neighbours`.'
      - name: model
        data_type: string
        description: '`spa`, `spa_clique`, `ssa` or `ssa_clique`.'
      - name: score_month
        data_type: date
        description: The score month, or null for all months with a known outcome.
      - name: true_negatives
        data_type: bigint
        description: Not flagged, and stayed.
      - name: false_negatives
        data_type: bigint
        description: Not flagged, and churned.
      - name: false_positives
        data_type: bigint
        description: Flagged, and stayed.
      - name: true_positives
        data_type: bigint
        description: Flagged, and churned.
      - name: precision
        data_type: *double
        description: The share of those flagged who churned. Null if nobody is flagged.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: recall
        data_type: *double
        description: The share of churners who were flagged. Null without churners.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: f_measure
        data_type: *double
        description: The harmonic mean of precision and recall.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: best_f_measure
        data_type: *double
        description: The F-measure of the best single K and T for these rows, in hindsight. Null without churners.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: share_of_best
        data_type: *double
        description: f_measure / best_f_measure. Over all months it can pass 1, because K and T may change from month to month.

  - name: report_churn_by_hops
    description: Churn rate by distance from the nearest seed.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month, hops]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: The score month, or null for all months with a known outcome.
      - name: hops
        data_type: string
        description: '`1` to `4`, `5+`, `no path` (has a tie, but no seed can be reached) or `no tie`.'
      - name: n
        data_type: bigint
        description: Ranked subscribers.
      - name: churners
        data_type: bigint
        description: Those who churned.
      - name: churn_rate
        data_type: *double
        description: churners / n.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: report_call_durations
    description: The histogram of answered calls in each score month's graph months. Empty bands have no row.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month, over_seconds]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: over_seconds
        data_type: integer
        description: The band's calls last longer than this.
      - name: up_to_seconds
        data_type: integer
        description: And no longer than this. Null for the last band.
      - name: calls
        data_type: bigint
        description: Answered calls in the band.
      - name: short_call_seconds
        data_type: *double
        description: The limit between short and medium calls.
      - name: long_call_seconds
        data_type: *double
        description: The limit between medium and long calls.

  - name: report_sensitivity
    description: 'With `ebb_sensitivity`: each model''s best result in hindsight on the latest month with a known outcome, as one setting at a time is changed.'
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [variant, model]}}
      - ebb.finite
    columns:
      - name: variant
        data_type: string
        description: '`baseline`, or the setting and how it was changed.'
      - name: model
        data_type: string
        description: '`spa`, `spa_clique`, `ssa` or `ssa_clique`.'
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: min_edge_events
        data_type: integer
        description: The variant's least number of events for a tie.
      - name: long_call_seconds
        data_type: *double
        description: The variant's long-call limit. Null without answered calls.
      - name: spreading_factor
        data_type: *double
        description: The variant's spreading factor.
      - name: churners
        data_type: bigint
        description: Churners with a tie in the variant's graph.
      - name: steps
        data_type: integer
        description: The best K.
      - name: threshold
        data_type: *double
        description: The best T.
      - name: f_measure
        data_type: *double
        description: The F-measure at that K and T.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: f_change
        data_type: *double
        description: The relative change from the baseline's F-measure.
      - name: model_rank
        data_type: integer
        description: The model's place among the four in this variant, from 1.
