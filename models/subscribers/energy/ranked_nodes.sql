-- One row per node that is ranked and cohort that it is in, with its outcome unless a contact may have changed it.
{{ config(enabled=ebb.ranks_subscribers()) }}

with ranked as (

    select
        nodes.node,
        nodes.score_index,
        outcomes.segment,
        case when not outcomes.was_contacted then outcomes.churned end as churned
    from {{ ref('graph_nodes') }} as nodes
    inner join {{ ref('subscriber_outcomes') }} as outcomes
        on nodes.score_month = outcomes.score_month and nodes.subscriber_id = outcomes.subscriber_id

)

select node, score_index, churned, 'all' as cohort from ranked
union all
select node, score_index, churned, 'segment: ' || segment as cohort from ranked where segment is not null
union all
select node, score_index, churned, 'seed_neighbours' as cohort from ranked where node in ({{ ebb.seed_neighbours(ref('graph_links')) }})
