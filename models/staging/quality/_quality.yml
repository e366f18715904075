models:
  - name: input_quality
    description: What the run left out of each input or distrusted in it, and why. It is empty when there is nothing to say.
    config:
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [input, finding]}}
    columns:
      - name: input
        data_type: string
        description: The input's name, such as events or churn.
      - name: finding
        data_type: string
        description: What was found, such as `no id` or `missing month`. docs/inputs.md lists them all.
      - name: row_count
        data_type: bigint
        description: The input's rows that it concerns, and 0 for a month without any. A row counts under its first fault.
      - name: example
        data_type: string
        description: A column and its value, or the months concerned. Never a user's id.
  - name: row_findings
    description: Findings about single rows, and about how many could be used.
  - name: month_findings
    description: Findings about each feed's calendar.
  - name: id_findings
    description: Lists whose ids match their feed only in part, and numbers spelt in two ways.
  - name: input_findings
    description: All findings. Its hook stops the run for the fatal ones.
