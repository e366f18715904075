-- One row per variant: the run's settings, then each of three lowered and raised in turn.
-- Every variant is a whole graph, so only the latest month with a known outcome is studied.
{{ config(enabled=ebb.studies_sensitivity(), post_hook="{{ ebb.check_variants(this) }}") }}
-- depends_on: {{ ref('feed_plan') }}

{%- set events, spread = ebb.setting('min_edge_events'), ebb.setting('spreading_factor') %}
{%- set variants = [
    ('baseline', events, 1, spread),
    ('min_edge_events halved', (events + 1) // 2, 1, spread),
    ('min_edge_events doubled', 2 * events, 1, spread),
    ('long_call_seconds halved', events, 0.5, spread),
    ('long_call_seconds doubled', events, 2, spread),
    ('spreading_factor lowered', events, 1, [spread - 0.2, 0] | max | round(12)),
    ('spreading_factor raised', events, 1, [spread + 0.2, 1] | min | round(12)),
] %}

with studied as (

    select months.*, limits.long_call_seconds
    from {{ ref('call_score_months') }} as months
    left join {{ ref('call_limits') }} as limits on months.last_graph_index = limits.month_index
    where months.score_index = (select max(score_index) from {{ ref('call_score_months') }} where known_index is not null)

)
{% for name, min_edge_events, limit_factor, spreading_factor in variants %}
select
    '{{ name }}' as variant,
    score_index,
    score_month,
    first_graph_index,
    last_graph_index,
    {{ min_edge_events }} as min_edge_events,
    {{ ebb.to_double('long_call_seconds') }} * {{ limit_factor }} as long_call_seconds,
    {{ ebb.to_double(spreading_factor) }} as spreading_factor
from studied
{{ 'union all' if not loop.last }}
{%- endfor %}
