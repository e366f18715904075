-- feed_ledger as the last run left it, without the feeds that this run starts over.
-- depends_on: {{ ref('run_settings') }}

{%- set ledger = ebb.past('feed_ledger') %}

with stored as (

    {%- if ledger %}
    select * from {{ ledger }}
    {%- else %}
    select
        {%- for name in ['input', 'finding', 'example', 'other_example', 'definition', 'origin'] %}
        {{ ebb.to_text('null') }} as {{ name }},
        {%- endfor %}
        {%- for name in ['month_index', 'day_bits', 'counted_index', 'first_index'] %}
        cast(null as integer) as {{ name }},
        {%- endfor %}
        {{ ebb.to_double('null') }} as answered_seconds,
        cast(null as bigint) as row_count,
        cast(null as bigint) as checksum,
        false as is_used,
        false as is_by_id,
        false as is_fed,
        cast(null as timestamp) as started_at
    where 1 = 0

    {#- Stored format 1 has a ledger for each feed. It knows a month's first and last day, and its examples may show an id. #}
    {%- for input, old in {'events': ebb.past('feed_ledger', 'event_ledger'), 'calls': ebb.past('feed_ledger', 'call_ledger')}.items() if old %}
    union all
    select
        '{{ input }}', finding, null, null, definition, origin, month_index,
        case when month_index is not null then
            {{ ebb.day_bit('last_day') }} - {{ ebb.day_bit('first_day') }} + {{ ebb.day_bit('last_day') }}
        end,
        cast(counted_index as integer), 0, {{ 'answered_seconds' if input == 'calls' else 'null' }}, row_count, null,
        is_used, false, is_fed, null
    from {{ old }}
    {%- endfor %}
    {%- endif %}

)

select *
from stored
{%- if ebb.setting('drop_history') %}
where input not in ('{{ ebb.given_inputs(["events", "calls"]) | join("', '") }}')
{%- elif ebb.is_demo() %}
where definition not like '%"synthetic": true%'
{%- endif %}
