-- One row per subscriber whose own log the calls hold, by their direction column. Empty without one.
{{ config(enabled=ebb.scores_subscribers(), materialized='ephemeral') }}

select caller_id as subscriber_id from {{ ref('call_flows') }} where logged_by in (1, 3)
union
select callee_id as subscriber_id from {{ ref('call_flows') }} where logged_by in (2, 3)
