-- One row per month and duration: how many answered calls lasted that long.
{{ config(enabled=ebb.scores_subscribers(), materialized='ephemeral') }}
-- depends_on: {{ ref('input_quality') }}

select month_index, answered_seconds, row_count as calls
from {{ ref('call_profile') }}
where is_used and answered_seconds is not null and month_index >= (select min(month_index) from {{ ref('call_months') }})
