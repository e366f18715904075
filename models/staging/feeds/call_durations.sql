-- One row per month and duration: how many answered calls lasted that long.
{{ config(enabled=ebb.scores_subscribers(), materialized='ephemeral') }}

select month_index, answered_seconds, row_count as calls
from {{ ref('feed_history') }}
where input = 'calls' and is_used and answered_seconds is not null
