-- One row per subscriber whose own log the calls hold, by their direction column. Empty without one.
{{ config(enabled=ebb.scores_subscribers()) }}

select caller_id as subscriber_id from {{ ref('call_flows') }} where false
