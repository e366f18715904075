-- One row per network, member and month with any event. It outlives the raw rows.
{{ config(enabled=ebb.scores_members(), materialized='stored', post_hook="{{ ebb.record_count(ref('stored_counts')) }}") }}
{% do ebb.check_scratch(ref('input_events')) %}

{%- set totals = ['events', 'posts', 'replies', 'reactions'] %}

select
    network_id,
    user_id,
    month_index,
    max(user_name) as user_name,
    {%- for name in totals %}
    {{ ebb.total(name) }} as {{ name }},
    {%- endfor %}
    cast(count(*) as integer) as features,
    bit_or(day_bits) as day_bits
from {{ ref('input_events') }}
group by network_id, user_id, month_index
{{ ebb.and_kept_rows(
    ['network_id', 'user_id', 'month_index', 'user_name'] + totals + ['features', 'day_bits'], 'month_index < ' ~ ebb.planned('events', 'read_index')
) }}
