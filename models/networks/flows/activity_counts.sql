-- One row per network, feature and counted month: what the members of each role did.
{{ config(enabled=ebb.scores_networks(), materialized='scratch') }}

{% call(months) ebb.for_each_batch('events') %}
select
    network_id,
    feature,
    {%- for name, (actions, is_role) in ebb.activity_measures().items() %}
    {{ ebb.total(actions, is_role) }} as {{ name }},
    {%- endfor %}
    {{ ebb.total('events') }} as events,
    bit_or(day_bits) as day_bits,
    month_index
from {{ ref('input_events') }}
{{ 'where month_index between ' ~ months | join(' and ') if months }}
group by network_id, feature, month_index
{% endcall %}
