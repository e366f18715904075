-- One row per usable call or message, in the months that this run counts. answered_seconds is null unless it is a call that lasted.
{{ config(enabled=ebb.scores_subscribers(), materialized='ephemeral') }}
-- depends_on: {{ ref('input_quality') }}

{%- set first_month = ebb.first_month_to_count(ref('call_refresh')) %}

select
    caller_id,
    callee_id,
    occurred_at as occurred_on,
    month_index,
    {{ ebb.answered_seconds() }} as answered_seconds
from {{ ebb.used_rows('calls', first_month, ebb.seen_in('calls', ref('call_intake'))) }} as calls
where month_index >= greatest({{ first_month or 0 }}, (select min(month_index) from {{ ref('call_months') }}))
