-- One row per member and score month, as the first run to score that month gave it. Later runs never change it.
{{ config(enabled=ebb.scores_members()) }}

{#- It is read twice, and as a CTE every month's rows would be copied first. #}
{%- set scores -%}
    (
        select network_id, user_id, score_month, churn_probability, expected_events_lost, contact_rank, reason
        from {{ ref('member_risk') }}
    ) as scores
{%- endset %}

{{ ebb.newly_published(scores) }}
