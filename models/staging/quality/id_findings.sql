-- One row per list whose ids match nothing in its feed. Each search ends at the first match, so it is no further pass.
{{ config(materialized='ephemeral') }}

select
    {{ ebb.to_text('null') }} as input,
    {{ ebb.to_text('null') }} as finding,
    0 as row_count,
    {{ ebb.to_text('null') }} as example
where 1 = 0

{%- for list in ebb.given_inputs(['networks', 'churn', 'subscribers']) %}
{%- set listed = ref('input_' ~ list) %}
{%- set id = 'network_id' if list == 'networks' else 'subscriber_id' %}
{%- set feed = ebb.used_rows('events' if list == 'networks' else 'calls') %}

union all

select
    '{{ list }}' as input,
    'no id matches a {{ "network" if list == "networks" else "caller" }}' as finding,
    count(*) as row_count,
    'its ids look like ' || min({{ id }}) as example
from {{ listed }}
having count(*) > 0 and not exists (
    select 1 from {{ feed }} as feed
    where
        {%- for column in (['network_id'] if list == 'networks' else ['caller_id', 'callee_id']) %}
        {{ 'or ' if not loop.first }}feed.{{ column }} in (select {{ id }} from {{ listed }})
        {%- endfor %}
)
{%- endfor %}
