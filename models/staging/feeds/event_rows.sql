-- The events that this run counts, reduced in one pass: one row per network, feature, user and month, with ids as written.
{{ config(enabled=ebb.scores_networks(), materialized='scratch') }}

{% call(events) ebb.in_batches('events') %}
select
    network_id as given_network_id,
    feature as given_feature,
    user_id as given_user_id,
    month_index,
    {%- for name, is_it in ebb.event_measures().items() %}
    {{ ebb.total('coalesce(event_count, 1)', 'not is_repeat and ' ~ is_it) }} as {{ name }},
    {%- endfor %}
    bit_or(case when is_repeat then 0 else {{ ebb.day_bit('occurred_at') }} end) as day_bits,
    {{ 'max(user_name)' if ebb.scores_members() else ebb.to_text('null') }} as user_name,
    count(*) as row_count,
    count(case when is_repeat then 1 end) as repeats
from {{ events }} as events
group by network_id, feature, user_id, month_index
{% endcall %}
