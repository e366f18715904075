-- One row per subscriber and score month, as the first run to offer that month's list gave it. Later runs never change it.
{{ config(enabled=ebb.ranks_subscribers()) }}

with offered as (

    select subscriber_id, score_month, churn_probability, contact_rank, should_contact, reason, is_holdout, value, expected_profit
    from {{ ref('subscriber_risk') }}
    where contact_basis <> 'withheld'

)

{{ ebb.newly_published('offered', scored='true') }}
