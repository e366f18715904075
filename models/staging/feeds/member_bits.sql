-- One row per network, feature, user and block, with ids as written: the months in which they did each thing, as bits.
{{ config(enabled=ebb.scores_networks(), materialized='scratch') }}

select
    events.given_network_id,
    events.given_feature,
    events.given_user_id,
    months.block,
    {%- for name, actions in ebb.member_histories().items() %}
    bit_or({{ 'case when events.' ~ actions ~ ' > 0 then months.month_bit else 0 end' if actions else 'months.month_bit' }})
        as {{ name }}{{ ',' if not loop.last }}
    {%- endfor %}
from {{ ref('event_rows') }} as events
left join {{ ref('month_bits') }} as months on events.month_index = months.month_index
group by events.given_network_id, events.given_feature, events.given_user_id, months.block
