models:
  - name: subscriber_energy
    description: The churn energy of each subscriber with a tie, under each of the four diffusion models. With `ebb_targets`, the targets only.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [subscriber_id, score_month, model]}}
      - ebb.finite
    columns:
      - name: subscriber_id
        data_type: string
        description: The subscriber's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: model
        data_type: string
        description: '`spa`, `spa_clique`, `ssa` or `ssa_clique`.'
        data_tests:
          - accepted_values: {arguments: {values: [spa, spa_clique, ssa, ssa_clique]}}
      - name: is_customer
        data_type: boolean
        description: False for an outside number, which passes energy on but is never a seed and never ranked.
      - name: is_seed
        data_type: boolean
        description: Churned in the seed months.
      - name: is_ranked
        data_type: boolean
        description: Still a customer when the month starts. False for outsiders and seeds, and without a churn list for anyone silent in the month before.
      - name: clique_count
        data_type: bigint
        description: Maximal cliques of three or more that hold the subscriber.
      - name: initial_energy
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: Energy before the first step.
        data_tests:
          - ebb.within: {arguments: {low: -1, high: 2}}
      - name: steps
        data_type: integer
        description: Diffusion steps taken (K).
      - name: energy
        data_type: *double
        description: Energy after those steps, to 12 decimals.
      - name: threshold
        data_type: *double
        description: The energy above which churn is predicted (T).
      - name: is_predicted_churner
        data_type: boolean
        description: Ranked, with energy above the threshold.

  - name: initial_energies
    description: One row per node, with both initial energies and the share of its energy that it keeps in a step.

  - name: diffusion_choices
    description: The steps (K) and threshold (T) that `subscriber_energy` uses, chosen on the earlier months whose outcome was known.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month, model]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: model
        data_type: string
        description: '`spa`, `spa_clique`, `ssa` or `ssa_clique`.'
      - name: steps
        data_type: integer
        description: The K with the best F-measure on the training months, of those whose T flags at most half of the stayers. `fixed_steps` without any, or with `ebb_diffusion_steps` or `ebb_targets`.
      - name: threshold
        data_type: *double
        description: The T with the best F-measure at that K, or the paper's without training months.
      - name: fixed_steps
        data_type: integer
        description: '`ebb_diffusion_steps`, or the paper''s K.'
      - name: training_months
        data_type: bigint
        description: Earlier score months that were pooled. 0 where none had a known churner with a tie, or every best cut flagged most stayers.
      - name: training_churners
        data_type: bigint
        description: Churners with a tie in those months.
      - name: training_f_measure
        data_type: *double
        description: The F-measure of K and T on those months, which flatters them.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: ranked_nodes
    description: One row per node that is ranked and cohort that it is in, with its outcome.

  - name: diffusion_depth
    description: One row, with the last diffusion step that the run takes.

  - name: target_neighbourhoods
    description: One row per node that can affect a target's energy.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb')) and var('ebb_targets', none) not in (none, 'all')) | as_bool }}"

  - name: scoped_nodes
    description: The nodes that diffusion runs on.

  - name: scoped_links
    description: The ties that diffusion runs on.

  - name: diffusion_sweep
    description: One row per cohort, model, step and month, alone and pooled with earlier ones, with the cut that has the best F-measure.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"

  - name: diffused_energies
    description: One row per node, with its energy under each model after the chosen steps and (`<model>_fixed`) after the fixed ones.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"
