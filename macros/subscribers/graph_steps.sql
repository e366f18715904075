{#
    From ties to a graph that is ready to diffuse. The scores take these steps once, and the sensitivity study takes them
    for all its variants together: `by` names the columns that tell one variant's graph from another's.
#}

{% macro node_rows(edges, months, absences, by=[]) %}
{%- set graph = (by + ['score_month']) | join(', ') %}
with ends as (

    select {{ graph }}, subscriber_a as subscriber_id, events from {{ edges }}
    union all
    select {{ graph }}, subscriber_b as subscriber_id, events from {{ edges }}

),

nodes as (

    select
        {{ graph }},
        subscriber_id,
        count(*) as contacts,
        {{ ebb.total('events') }} as strength
    from ends
    group by {{ graph }}, subscriber_id

),

numbered as (

    {{ ebb.numbered('nodes', 'place', order_by=by + ['score_month', 'subscriber_id']) }}

)

select
    cast(nodes.place - 1 as integer) as node,
    months.score_index,
    {%- for column in by + ['score_month', 'subscriber_id', 'contacts', 'strength'] %}
    nodes.{{ column }},
    {%- endfor %}
    seeds.subscriber_id is not null as is_seed
from numbered as nodes
inner join {{ months }} as months on nodes.score_month = months.score_month
left join {{ absences }} as seeds
    on
        nodes.subscriber_id = seeds.subscriber_id
        and seeds.churn_index between months.last_graph_index + 1 and months.score_index - 1
        and coalesce(seeds.return_index >= months.score_index, true)
{% endmacro %}


{% macro link_rows(edges, nodes, spreading_factor, by=[]) %}
{%- set spread = ebb.to_double(spreading_factor) ~ ' * edges.events' %}
select
    a.node as node_a,
    b.node as node_b,
    edges.events,
    a.is_seed as is_seed_a,
    b.is_seed as is_seed_b,
    {%- for receiver, sender in [('a', 'b'), ('b', 'a')] %}
    {{ spread }} / {{ sender }}.strength as spa_to_{{ receiver }},
    {{ spread }} / (a.strength + b.strength) * edges.status_{{ sender }} as ssa_to_{{ receiver }}{{ ',' if not loop.last }}
    {%- endfor %}
from {{ edges }} as edges
{%- for end in ['a', 'b'] %}
inner join {{ nodes }} as {{ end }}
    on edges.subscriber_{{ end }} = {{ end }}.subscriber_id
    {%- for key in by + ['score_month'] %} and edges.{{ key }} = {{ end }}.{{ key }}{% endfor %}
{%- endfor %}
{% endmacro %}


{% macro seed_neighbours(links) -%}
    select node_a as node from {{ links }} where is_seed_b union select node_b as node from {{ links }} where is_seed_a
{%- endmacro %}


{# One row per tie and direction: what a node gets from one neighbour. #}
{% macro arc_rows(links) %}
{%- for receiver, sender in [('a', 'b'), ('b', 'a')] %}
select
    node_{{ receiver }} as node,
    node_{{ sender }} as neighbour,
    is_seed_{{ sender }} as is_from_seed,
    events,
    ssa_to_{{ receiver }} as ssa_share
from {{ links }}
{{ 'union all' if not loop.last }}
{%- endfor %}
{% endmacro %}


{% macro initial_energy_rows(nodes, links, cliques, spreading_factor) %}
with neighbourhoods as (

    select
        node,
        {{ ebb.total('1', 'is_from_seed') }} as seed_contacts,
        {{ ebb.total('events', 'is_from_seed') }} as seed_strength,
        {{ ebb.exact_sum('ssa_share') }} as ssa_inflow
    from ({{ ebb.arc_rows(links) }}) as arcs
    group by node

),

nodes as (

    select
        nodes.*,
        neighbourhoods.seed_contacts,
        neighbourhoods.seed_strength,
        cliques.clique_count,
        {{ ebb.to_double('case when nodes.is_seed then 1 else 0 end') }} as basic_energy,
        -- The mean share of seeds in the node's cliques or, if it is in none, among its neighbours.
        {{ ebb.ratio(
            'cliques.seed_share', 'cliques.clique_count',
            otherwise=ebb.ratio('neighbourhoods.seed_contacts', 'nodes.contacts')
        ) }} as seed_share,
        1 - {{ ebb.to_double(spreading_factor) }} as spa_keep,
        1 - neighbourhoods.ssa_inflow as ssa_keep
    from {{ nodes }} as nodes
    inner join neighbourhoods on nodes.node = neighbourhoods.node
    inner join {{ cliques }} as cliques on nodes.node = cliques.node

)

select
    *,
    basic_energy + 2 * seed_share - 1 as clique_energy
from nodes
{% endmacro %}
