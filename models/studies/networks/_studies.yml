models:
  - name: network_chain_diagnostics
    description: How each feature's chain mixes, and where it ends up.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, feature, score_month]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: feature
        data_type: string
        description: The feature, or `all` where the input names none.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: weight
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The feature's share of the sum of the network's feature MAUs.
      - name: spectral_gap
        data_type: *double
        description: 1 minus the second largest modulus among the eigenvalues. 0 means that the chain never forgets its start.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: is_irreducible
        data_type: boolean
        description: Every state can reach every other.
      - name: distance_to_limit
        data_type: *double
        description: Total variation distance between the projected shares and their long-run average.
      - name: limit_creator_share
        data_type: *double
        description: Long-run average share of members in the state `creator`.
      - name: limit_replier_share
        data_type: *double
        description: Long-run average share of members in the state `replier`.
      - name: limit_reactor_share
        data_type: *double
        description: Long-run average share of members in the state `reactor`.
      - name: limit_inactive_share
        data_type: *double
        description: Long-run average share of members in the state `inactive`.
      - name: limit_score
        data_type: *double
        description: Engagement per member at the long-run average.
      - name: active_share
        data_type: *double
        description: Share of members who contributed in the month before.
      - name: projected_active_share
        data_type: *double
        description: The same after the projection.
      - name: next_inactive_share
        data_type: *double
        description: Share of members who are inactive after one step.

  - name: report_leading_indicator
    description: The Health Ratio of churners and survivors, in the months before they were scored.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [months_before]}}
      - ebb.finite
    columns:
      - name: months_before
        data_type: integer
        description: Months before the score month, from 0 to 8.
      - name: churners
        data_type: bigint
        description: Network-months that churned and had a ratio then.
      - name: survivors
        data_type: bigint
        description: Those that did not churn.
      - name: churner_ratio
        data_type: *double
        description: The churners' mean ratio then.
      - name: survivor_ratio
        data_type: *double
        description: The survivors' mean ratio then.
      - name: gap
        data_type: *double
        description: '`survivor_ratio` less `churner_ratio`. Positive where the ratio gave warning.'

  - name: report_correlations
    description: The Health Ratio's correlation with size and with its own past, for networks at or above `ebb_min_mau`.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [measure, months_before]}}
      - ebb.finite
    columns:
      - name: measure
        data_type: string
        description: '`log_mau` or `health_ratio`.'
      - name: months_before
        data_type: integer
        description: 'The measure''s lag: 0 for size, and 1 to 8 for the ratio.'
      - name: n
        data_type: bigint
        description: Pairs of values.
      - name: correlation
        data_type: *double
        description: Pearson's r. Null if either side is constant.

  - name: report_tier_bounds
    description: Health tier bounds refitted to the known outcomes. They change nothing until they are pasted into the settings.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [n]}}
    columns:
      - name: n
        data_type: bigint
        description: Rows with a known outcome.
      - name: churners
        data_type: bigint
        description: Those of them that churned.
      - name: setting
        data_type: string
        description: A line for the project's vars. Null if churn does not fall in five steps.
      - name: note
        data_type: string
        description: The refitted tiers' churn rates, or why there are none.

  - name: network_ablation
    description: One row per network and score month with a ratio, at or above the floor, with the paper's variants and baselines.

  - name: ratio_histories
    description: One row per row of network_ablation and earlier month with a ratio.

  - name: network_fold_fits
    description: One row per fold, with the logistic regression fitted on the other folds' networks.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_events', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"

  - name: network_tier_fit
    description: One row, with the refitted tier bounds.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_events', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"
