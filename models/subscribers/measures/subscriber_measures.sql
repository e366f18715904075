-- One row per row of subscriber_outcomes: usage and neighbourhood, all from before the score month.
{{ config(enabled=ebb.ranks_subscribers()) }}

with components as (

    select
        reach.component,
        {{ ebb.total('1', 'nodes.is_seed') }} as seeds,
        {{ ebb.total('nodes.strength') }} as strength
    from {{ ref('graph_nodes') }} as nodes
    inner join {{ ref('graph_reach') }} as reach on nodes.node = reach.node
    group by reach.component

),

-- Someone who never called has been silent for as long as the calls go back.
feed as (

    select {{ ebb.add_days(ebb.month_date('min(month_index)'), -1) }} as eve from {{ ref('call_months') }}

)

select
    outcomes.subscriber_id,
    outcomes.score_month,
    months.score_index,
    outcomes.segment,
    outcomes.churned,
    {%- for measure in ['events', 'callees', 'total_events', 'active_months', 'months_known'] %}
    coalesce(used.{{ measure }}, 0) as {{ measure }},
    {%- endfor %}
    {{ dbt.datediff('coalesce(used.last_day, feed.eve)', 'outcomes.score_month', 'day') }} as days_inactive,
    nodes.node,
    {%- for measure in ['contacts', 'strength', 'seed_contacts', 'seed_strength', 'clique_count', 'seed_share'] %}
    coalesce(nodes.{{ measure }}, 0) as {{ measure }},
    {%- endfor %}
    {{ ebb.ratio('nodes.seed_strength', 'nodes.strength') }} as churned_neighbours,
    reach.seed_hops,
    -- SPA ends by sharing a component's energy, one for each seed, in proportion to strength, if it spreads at all.
    {{ ebb.ratio(
        'components.seeds * nodes.strength' if ebb.setting('spreading_factor') > 0 else '0', 'components.strength'
    ) }} as spa_steady
from {{ ref('subscriber_outcomes') }} as outcomes
cross join feed
inner join {{ ref('call_score_months') }} as months on outcomes.score_month = months.score_month
left join {{ ref('subscriber_usage') }} as used
    on months.score_index = used.score_index and outcomes.subscriber_id = used.subscriber_id
left join {{ ref('initial_energies') }} as nodes
    on months.score_index = nodes.score_index and outcomes.subscriber_id = nodes.subscriber_id
left join {{ ref('graph_reach') }} as reach on nodes.node = reach.node
left join components on reach.component = components.component
