-- One row per row of subscriber_outcomes, with a column for each of ebb.subscriber_scorers(). Higher means riskier.
{{ config(enabled=ebb.ranks_subscribers()) }}

with placed as (

    select nodes.node, nodes.is_seed, nodes.strength, reach.component
    from {{ ref('graph_nodes') }} as nodes
    inner join {{ ref('graph_reach') }} as reach on nodes.node = reach.node

),

components as (

    select component, {{ ebb.total('1', 'is_seed') }} as seeds, {{ ebb.total('strength') }} as strength
    from placed
    group by component

),

-- Calls may stop before the score month does, so usage is that of the latest month with a feed.
months as (

    select
        scored.score_index,
        max(feed.month_index) as usage_index,
        {{ ebb.month_date('min(feed.month_index)') }} as first_day
    from {{ ref('call_score_months') }} as scored
    inner join {{ ref('call_months') }} as feed on feed.month_index < scored.score_index and feed.is_observed
    group by scored.score_index

)

select
    features.subscriber_id,
    features.score_month,
    features.churned,
    features.segment,
    features.seed_contacts > 0 as is_seed_neighbour,
    risks.churn_probability,
    {%- for diffusion in ebb.diffusion_models() %}
    coalesce(diffused.{{ diffusion.name }}, {{ diffusion.untouched }}) as {{ diffusion.name }},
    {%- endfor %}
    features.churned_neighbours,
    {{ ebb.to_double('-features.contacts') }} as few_contacts,
    {{ ebb.to_double('-coalesce(used.events, 0)') }} as low_usage,
    -- Someone who never called has been silent for as long as the calls go back.
    {{ ebb.to_double('1 + coalesce(features.days_since_last, ' ~ dbt.datediff('months.first_day', 'features.score_month', 'day') ~ ')') }} as days_inactive,
    -- SPA ends by sharing a component's energy, one for each seed, in proportion to strength, if it spreads at all.
    {{ ebb.ratio('components.seeds * placed.strength' if ebb.setting('spreading_factor') > 0 else '0', 'components.strength') }} as spa_steady
from {{ ref('subscriber_features') }} as features
inner join months on features.score_index = months.score_index
inner join {{ ref('subscriber_risk') }} as risks
    on features.subscriber_id = risks.subscriber_id and features.score_month = risks.score_month
left join {{ ref('subscriber_months') }} as used on features.subscriber_id = used.subscriber_id and months.usage_index = used.month_index
left join {{ ref('diffused_energies') }} as diffused on features.node = diffused.node
left join placed on features.node = placed.node
left join components on placed.component = components.component
where not features.is_next
