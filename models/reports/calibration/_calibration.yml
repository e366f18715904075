models:
  - name: report_tiers
    description: How many networks in each tier went on to churn.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [tiering, tier]}}
      - ebb.finite
    columns:
      - name: tiering
        data_type: string
        description: The column that holds the tier.
      - name: tier
        data_type: string
        description: The tier's name.
      - name: tier_order
        data_type: integer
        description: 1 for Severe, to 5 for No Risk.
      - name: n
        data_type: bigint
        description: Rows with a known outcome.
      - name: churners
        data_type: bigint
        description: Those of them that churned.
      - name: churn_rate
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: Their share. Null for an empty tier.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: report_calibration
    description: Each probability's forecasts beside what happened, by band. An empty band has no row.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, scorer, band_from]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: scorer
        data_type: string
        description: The scorer, as listed in `report_scorers`.
      - name: band_from
        data_type: *double
        description: The band's lowest probability.
      - name: band_to
        data_type: *double
        description: The next band's lowest probability, or 1.
      - name: n
        data_type: bigint
        description: Rows with a known outcome.
      - name: churners
        data_type: bigint
        description: Those of them that churned.
      - name: mean_probability
        data_type: *double
        description: The mean forecast.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: churn_rate
        data_type: *double
        description: The share that churned.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: brier_score
        data_type: *double
        description: The forecasts' mean squared error.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: report_brier
    description: How close each probability came to the outcomes, over all months.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, scorer]}}
      - ebb.finite
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: scorer
        data_type: string
        description: The scorer, as listed in `report_scorers`.
      - name: n
        data_type: bigint
        description: Rows with a known outcome.
      - name: churners
        data_type: bigint
        description: Those of them that churned.
      - name: brier_score
        data_type: *double
        description: The forecasts' mean squared error.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: constant_brier_score
        data_type: *double
        description: The same for always forecasting these rows' own churn rate.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: calibration_error
        data_type: *double
        description: The gap between mean forecast and churn rate, averaged over the bands of `report_calibration` by their size.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
