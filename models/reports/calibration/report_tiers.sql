-- One row per way of tiering networks and tier: how many went on to churn.
{{ config(enabled=ebb.scores_networks()) }}

{%- set tierings = {'health_tier': ref('network_health'), 'risk_tier': ref('network_risk')} %}

with tiers as (

    select * from (
        values {% for tier in ebb.tiers_worst_first() %}('{{ tier }}', {{ loop.index }}){{ ', ' if not loop.last }}{% endfor %}
    ) as tiers (tier, tier_order)

),

counted as (

    {%- for tiering, relation in tierings.items() %}
    select
        '{{ tiering }}' as tiering,
        tiers.tier,
        tiers.tier_order,
        count(outcomes.churned) as n,
        {{ ebb.total(1, 'outcomes.churned') }} as churners
    from tiers
    left join {{ relation }} as tiered on tiers.tier = tiered.{{ tiering }}
    left join {{ ref('network_outcomes') }} as outcomes
        on tiered.network_id = outcomes.network_id and tiered.score_month = outcomes.score_month
    group by tiers.tier, tiers.tier_order
    {{ 'union all' if not loop.last }}
    {%- endfor %}

)

select
    *,
    {{ ebb.ratio('churners', 'n', otherwise='null') }} as churn_rate
from counted
