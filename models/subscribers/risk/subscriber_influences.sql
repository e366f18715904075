-- One row per subscriber to contact, score month and recent churner among the few who weigh most on them.
{{ config(enabled=ebb.ranks_subscribers()) }}

{%- set most = 5 %}

with nodes as (

    select * from {{ ref('graph_nodes') }}

),

flagged as (

    select nodes.node
    from {{ ref('subscriber_risk') }} as risks
    inner join nodes on risks.score_month = nodes.score_month and risks.subscriber_id = nodes.subscriber_id
    where risks.should_contact

),

shares as (

    select arcs.node, arcs.neighbour, arcs.is_from_seed, {{ ebb.ratio('arcs.events', 'nodes.strength') }} as weight
    from ({{ ebb.arc_rows(ref('scoped_links')) }}) as arcs
    inner join nodes on arcs.node = nodes.node
    where arcs.is_from_seed or arcs.node in (select node from flagged)

),

-- Only a contact's own heaviest churners can make the list, so a hub does not multiply the paths.
churners as (

    select node, neighbour as churner, weight, row_number() over (partition by node order by weight desc, neighbour) as place
    from shares
    where is_from_seed

),

paths as (

    select churners.node, churners.churner, 1 as hops, cast(null as integer) as via, churners.weight
    from flagged
    inner join churners on flagged.node = churners.node and churners.place <= {{ most }}

    union all

    select shares.node, churners.churner, 2 as hops, shares.neighbour as via, shares.weight * churners.weight as weight
    from flagged
    inner join shares on flagged.node = shares.node
    inner join churners on shares.neighbour = churners.node and churners.place <= {{ most }}

),

compared as (

    select *, row_number() over (partition by node, churner order by hops, weight desc, via) as place from paths

),

ranked as (

    select *, row_number() over (partition by node order by hops, weight desc, churner) as influence_rank
    from compared
    where place = 1

)

select
    subscriber.subscriber_id,
    subscriber.score_month,
    churner.subscriber_id as churner_id,
    cast(ranked.influence_rank as integer) as influence_rank,
    ranked.hops,
    via.subscriber_id as via_id,
    ranked.weight
from ranked
inner join nodes as subscriber on ranked.node = subscriber.node
inner join nodes as churner on ranked.churner = churner.node
left join nodes as via on ranked.via = via.node
where ranked.influence_rank <= {{ most }}
