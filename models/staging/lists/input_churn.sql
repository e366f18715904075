-- One row per subscriber and day on which they left, or will. A later list that is shorter takes nobody off it.
{{ config(enabled=ebb.scores_subscribers(), materialized='stored') }}
-- depends_on: {{ ref('input_quality') }}
{% do ebb.check_scratch(ref('listed')) %}

select id as subscriber_id, day as churned_on from {{ ref('listed') }} where input = 'churn' and finding is null
