models:
  - name: report_scorers
    description: The scorers that the reports judge.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [population, scorer]}}
    columns:
      - name: population
        data_type: string
        description: '`network`, `member` or `subscriber`.'
      - name: scorer
        data_type: string
        description: The scorer's name in the other reports.
      - name: label
        data_type: string
        description: Its name in plain words.
      - name: kind
        data_type: string
        description: '`method` (from a paper), `probability` (ebb''s own), `baseline`, or `retrospective` (fitted in hindsight, and kept out of the verdict).'
        data_tests:
          - accepted_values: {arguments: {values: [method, probability, baseline, retrospective]}}
      - name: list_order
        data_type: integer
        description: Its place in the population's list.
      - name: sampled_share
        data_type: "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The share of the population that the reports judge. It is under 1 only for members, past 200,000 member-months.

  - name: network_scores
    description: One row per network and score month that the reports judge, with a column per scorer. Higher is riskier.
