-- One row per network and score month, as the first run to score that month gave it. Later runs never change it.
{{ config(enabled=ebb.scores_networks()) }}

with scores as (

    select
        risk.network_id,
        risk.score_month,
        risk.status,
        risk.churn_probability,
        risk.risk_tier,
        risk.reason,
        health.health_ratio,
        health.health_tier
    from {{ ref('network_risk') }} as risk
    left join {{ ref('network_health') }} as health
        on risk.network_id = health.network_id and risk.score_month = health.score_month
    -- A network that is long gone would add a row every month, for ever.
    where risk.status = 'scored' or health.network_id is not null

)

{{ ebb.newly_published('scores') }}
