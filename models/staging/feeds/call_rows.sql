-- The calls that this run counts, reduced in one pass: one row per month, caller and callee, with ids as written.
{{ config(enabled=ebb.scores_subscribers(), materialized='scratch') }}

{#- As constants, the limits need no join to the raw rows. #}
{%- set limits = ebb.rows_of(
    'select month_index, ' ~ ebb.to_text('long_call_seconds') ~ ' from ' ~ ref('call_limits') ~ ' as limits order by 1', ref('call_limits')
) %}

{% call(months) ebb.for_each_batch('calls') %}
{%- set parts = ebb.batch_parts('calls', months) %}
{#- An aggregate takes time even where it has nothing to count. #}
{%- set has = ebb.columns_in(parts) %}
select
    month_index,
    from_id as given_caller_id,
    to_id as given_callee_id,
    count(*) as row_count,
    cast({{ 'count(case when is_repeat then 1 end)' if 'call_id' in has or 'direction' in has else 0 }} as bigint) as repeats,
    count(case when not is_repeat and extract(day from occurred_at) > 15 then 1 end) as late_events,
    count(case when not is_repeat and kind = 'sms' then 1 end) as messages,
    {%- for later in range(ebb.setting('graph_months')) %}
    count(case
        when not is_repeat and answered_seconds > case month_index when 0 then 0
            {%- for month, seconds in limits %} when {{ month - later }} then {{ ebb.to_double(ebb.quoted(seconds)) }}{% endfor %}
        end then 1
    end) as long_calls_{{ later }},
    {%- endfor %}
    {{ "bit_or(case direction when 'outgoing' then 1 when 'incoming' then 2 else 0 end)" if 'direction' in has else 0 }} as logged_by,
    max(case when not is_repeat then occurred_at end) as last_day
from ({{ ebb.feed_rows('calls', parts, months) }}) as calls
where is_used
group by month_index, from_id, to_id
{% endcall %}
