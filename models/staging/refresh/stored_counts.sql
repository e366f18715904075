-- One row per table of a feed's counts and run that stored it. This only makes the table: ebb.record_count() adds the rows.
{{ config(materialized='incremental', incremental_strategy='append', full_refresh=false) }}
-- depends_on: {{ ref('run_settings') }}

select {{ ebb.to_text('null') }} as relation, {{ ebb.started_at() }} as started_at
where 1 = 0
