-- A bounded sample of network-months with a known outcome, for the fit to learn from.
{{ config(enabled=ebb.scores_networks() and ebb.runs_python()) }}

with examples as (

    select
        features.*,
        outcomes.churned,
        {{ ebb.month_index('outcomes.outcome_month') }} + 1 as known_index
    from {{ ref('network_features') }} as features
    inner join {{ ref('network_outcomes') }} as outcomes
        on features.network_id = outcomes.network_id and features.score_month = outcomes.score_month
    where features.status = 'scored'

)

{{ ebb.risk_sample('network', 'examples', 'network_id') }}
