models:
  - name: network_risk
    description: How likely each network is to churn, what it stands to lose, and why. A network has a row in every month after its first event.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, score_month]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: name
        data_type: string
        description: From the `networks` input.
      - name: segment
        data_type: string
        description: From the `networks` input.
      - name: status
        data_type: string
        description: '`scored`, or why there is no probability: `cancelled`; `long_gone` (silent for three months when the cancellations begin, and not in `networks`); `too_new`; `collapsed` (under `ebb_min_mau` after reaching it within the past year); `under_floor`; `feed_gap`; `feed_ended`.'
        data_tests:
          - accepted_values: {arguments: {values: [scored, cancelled, long_gone, too_new, under_floor, collapsed, feed_gap, feed_ended]}}
      - name: mau
        data_type: bigint
        description: MAU in the month before the score month.
      - name: min_mau
        data_type: bigint
        description: The floor that the status and the probability refer to, which is `ebb_min_mau`. Null with cancellations.
      - name: churn_probability
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The chance of the `outcome`.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: risk_tier
        data_type: string
        description: The probability's band under `ebb_risk_tier_bounds`.
        data_tests:
          - accepted_values: {arguments: {values: [Severe, High, Moderate, Low, No Risk]}}
      - name: probability_change
        data_type: *double
        description: The probability less last month's. Null unless both months have one.
      - name: basis
        data_type: string
        description: 'What the probability rests on: `prior` (no outcome of yours was known yet), `blend`, or `own_history` (at least 25 churners and 25 stayers were).'
        data_tests:
          - accepted_values: {arguments: {values: [prior, blend, own_history]}}
      - name: outcome_month
        data_type: date
        description: The month that the probability and the forecast are about.
      - name: forecast_mau
        data_type: bigint
        description: The forecast of MAU in the outcome month, whatever the floor.
      - name: forecast_mau_low
        data_type: bigint
        description: The lower end of the forecast's 80% interval.
      - name: forecast_mau_high
        data_type: bigint
        description: The upper end of the forecast's 80% interval.
      - name: expected_members_lost
        data_type: *double
        description: Where the trend is down, the expected further fall in MAU by the outcome month. Otherwise 0.
      - name: reason_kind
        data_type: string
        description: 'What the reason is about: `notice`, `silence`, `sudden_loss`, `decline`, `growth`, `dip`, `leaving_rate`, `less_use`, `new`, `size`, or the status of a network that is not scored.'
      - name: reason
        data_type: string
        description: One sentence with the figures that stand out for this network.
        data_tests:
          - not_null
      - name: outcome
        data_type: string
        description: '`cancellation` (it cancels by the end of the outcome month) or, without that input, `under_floor` (MAU in the outcome month is under `ebb_min_mau`, or down by `ebb_loss_share` or more).'
      - name: trend
        data_type: string
        description: Where MAU is going, beyond chance. `dormant` means nobody in the last month. Null where that month has no feed.
        data_tests:
          - accepted_values: {arguments: {values: [growing, steady, fading, collapsing, dormant]}}
      - name: earlier_mau
        data_type: *double
        description: The mean MAU that the trend compares with. It is that of the three months before the last or, for a slow change, of the nine before the last three.
      - name: value
        data_type: *double
        description: From the `networks` input.
      - name: value_at_risk
        data_type: *double
        description: The probability times the value.
      - name: has_given_notice
        data_type: boolean
        description: In the latest month, whether a cancellation is already dated on or after `ebb_as_of`.
      - name: watch_rank
        data_type: bigint
        description: Its place on the month's watch list, from 1. Null if it is not on it.

  - name: network_risk_coefficients
    description: The logistic model behind each month's churn probabilities, fitted on the outcomes known by then.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month, term]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: term
        data_type: string
        description: '`intercept`, or a feature.'
      - name: coefficient
        data_type: *double
        description: Log-odds of churn per unit of the term.
      - name: known_outcomes
        data_type: bigint
        description: Your network-months that the fit learnt from.
      - name: known_churners
        data_type: bigint
        description: Those of them that churned.

  - name: network_levers
    description: For the latest month, the three transitions that would raise each scored network's projected score most if they stood at its peers' median or, without peers, where they stood before. A what-if on the chain, not a causal effect.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, score_month, lever_rank]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: lever_rank
        data_type: integer
        description: 1 for the largest gain.
      - name: feature
        data_type: string
        description: The feature, or `all` where the input names none.
      - name: from_state
        data_type: string
        description: The state that members move from.
        data_tests:
          - accepted_values: {arguments: {values: [creator, replier, reactor, inactive]}}
      - name: to_state
        data_type: string
        description: The state that they move to.
        data_tests:
          - accepted_values: {arguments: {values: [creator, replier, reactor, inactive]}}
      - name: moves_seen
        data_type: bigint
        description: 'The moves out of `from_state` in the window: at least 20.'
      - name: probability
        data_type: *double
        description: The network's own monthly probability of this move.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: peer_probability
        data_type: *double
        description: The peers' median for the same feature and month, or the network's own rate a window earlier.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: peers
        data_type: string
        description: Networks of `this size` or, where fewer than five have enough moves, of `all sizes`. Where those are too few as well, its `own past`.
        data_tests:
          - accepted_values: {arguments: {values: [this size, all sizes, own past]}}
      - name: projected_score
        data_type: *double
        description: The network's projected score as it stands.
      - name: projected_score_gain
        data_type: *double
        description: What the projected score would gain, which is at least 1% of it.

  - name: network_features
    description: One row per network and score month, with what its probability and forecast rest on.

  - name: network_examples
    description: A bounded sample of network-months with a known outcome.

  - name: network_fits
    description: One row per score month, with its coefficients.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_events', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"

  - name: network_leaks
    description: The role and feature in which a network most exceeds its peers' rate of going inactive.
