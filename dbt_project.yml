name: ebb
version: 0.2.1
profile: ebb
require-dbt-version: [">=1.12.0", "<2.0.0"]

test-paths: [tests/dbt]
clean-targets: [target, dbt_packages]

flags:
  send_anonymous_usage_stats: false

# Rendering a comment for each statement takes time, and says nothing that the log does not.
query-comment: null

on-run-end: "{{ ebb.mention_findings(results) }}{{ ebb.record_run(results) }}{{ ebb.drop_scratch() }}"

# Settings and their defaults are in macros/settings/known_settings.sql.
# A public model's YAML gives it a contract and moves it to the target schema.
models:
  ebb:
    +materialized: table
    +schema: ebb_internal
    +pre-hook: "{{ ebb.prepare_engine() }}"
    +post-hook: "{{ ebb.record_output() }}{{ ebb.gather_statistics() }}"

seeds:
  ebb:
    +schema: ebb_internal
