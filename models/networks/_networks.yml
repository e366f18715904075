models:
  - name: network_outcomes
    description: Whether each live account went on to cancel or, without `ebb_cancellations`, whether each network at or above `ebb_min_mau` went on to churn.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, score_month]}}
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: outcome_month
        data_type: date
        description: The last month of the horizon.
      - name: mau
        data_type: bigint
        description: MAU in the month before the score month.
      - name: outcome_mau
        data_type: bigint
        description: MAU in the outcome month. Null while unknown.
      - name: churned
        data_type: boolean
        description: Cancelled by the end of the outcome month or, without cancellations, was then under `ebb_min_mau` or down by `ebb_loss_share`. Null if that month is unfinished or has no feed, and before the first cancellation's month.

  - name: network_risk_published
    description: Each month's headline network scores as first published. Late rows and new settings change `network_risk`, and never this.
    config: *public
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
      - name: status
        data_type: string
        description: As it then stood in `network_risk`.
      - name: churn_probability
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: As it then stood in `network_risk`.
      - name: risk_tier
        data_type: string
        description: As it then stood in `network_risk`.
      - name: reason
        data_type: string
        description: As it then stood in `network_risk`.
      - name: health_ratio
        data_type: *double
        description: As it then stood in `network_health`.
      - name: health_tier
        data_type: string
        description: As it then stood in `network_health`.
      - name: run_id
        data_type: string
        description: The run that first scored this month. `runs` has its settings.

  - name: mau_trends
    description: One row per network, feature and score month since its first event, with its trend and the means behind it.

  - name: network_standings
    description: One row per network and score month since its first event, with its trend and its status.
