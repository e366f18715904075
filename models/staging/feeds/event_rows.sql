-- The events that this run counts, reduced in one pass: one row per network, feature, user and month, with ids as written.
{{ config(enabled=ebb.scores_networks(), materialized='scratch') }}

{#- These rows are what spills to disk, so their sums are short integers wherever a whole month's would be. #}
{%- set sources = ref('feed_sources') %}
{%- set is_long = ebb.rows_of(
    'select 1 from ' ~ sources ~ " as sources where input = 'events' and is_used group by month_index having sum(coalesce(events, 3e9)) > 2e9", sources
) %}

{% call(months) ebb.for_each_batch('events') %}
{%- set parts = ebb.batch_parts('events', months) %}
select
    network_id as given_network_id,
    feature as given_feature,
    user_id as given_user_id,
    month_index,
    {%- for name, is_it in ebb.event_measures().items() %}
    cast(sum(case when not is_repeat and {{ is_it }} then coalesce(event_count, 1) else 0 end) as {{ 'bigint' if is_long else 'integer' }})
        as {{ name }},
    {%- endfor %}
    bit_or(case when is_repeat then 0 else {{ ebb.day_bit('occurred_at') }} end) as day_bits,
    {%- if ebb.scores_members() %}
    max(user_name) as user_name,
    {%- endif %}
    cast(count(*) as integer) as row_count,
    cast({{ 'count(case when is_repeat then 1 end)' if 'event_id' in ebb.columns_in(parts) else 0 }} as integer) as repeats
from ({{ ebb.feed_rows('events', parts, months) }}) as events
where is_used
group by network_id, feature, user_id, month_index
{% endcall %}
