-- One row per network, feature, user and block: the months in which they did each thing, as bits. It is never stored.
-- Every row has a match. The joins are outer so that no planner puts them in another order.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}

with members as (

    select
        events.network_id,
        events.feature,
        events.user_id,
        months.block,
        {%- for type, actions in {'post': 'posts', 'reply': 'replies', 'reaction': 'reactions'}.items() %}
        bit_or(case when events.{{ actions }} > 0 then months.month_bit else 0 end) as {{ type }}_months,
        {%- endfor %}
        bit_or(months.month_bit) as seen_months
    from {{ ref('input_events') }} as events
    left join {{ ref('month_bits') }} as months on events.month_index = months.month_index
    group by events.network_id, events.feature, events.user_id, months.block

)

select networks.number as network_number, features.number as feature_number, members.*
from members
{%- for table, column, role in [('networks', 'network_id', 'network'), ('features', 'feature', 'feature')] %}
left join (select * from {{ ref('flow_numbers') }} where role = '{{ role }}') as {{ table }} on members.{{ column }} = {{ table }}.id
{%- endfor %}
