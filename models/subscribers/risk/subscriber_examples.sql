-- The rows that the fits collect. Churn is rare, so this keeps all or many of a month's churners and few of the rest.
{{ config(enabled=ebb.ranks_subscribers()) }}

with examples as (

    select *, is_roster_borrowed is not null as has_attributes from {{ ref('subscriber_features') }}

)

{{ ebb.risk_sample('subscriber', 'examples', "subscriber_id || case when is_next then ':next' else ':this' end") }}
