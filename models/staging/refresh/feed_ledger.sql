-- The rows that each month of each feed was counted from, and under which settings. It outlives the raw rows.
{{ config(materialized='stored', post_hook="{{ ebb.finish_ledger(ref('feed_plan')) }}") }}
-- depends_on: {{ ref('input_quality') }}

{%- set columns = [
    'input', 'month_index', 'finding', 'is_used', 'is_by_id', 'answered_seconds', 'row_count', 'checksum', 'day_bits', 'example', 'other_example'
] %}

with spans as (

    select input, min(month_index) as first_index, max(month_index) as last_index, max(last_fed_index) as last_fed_index
    from {{ ref('feed_calendar') }}
    group by input

)

select
    tally.{{ columns | join(', tally.') }},
    coalesce(tally.month_index between spans.first_index and spans.last_fed_index, false) as is_fed,
    cast(greatest(coalesce(plan.counted_index, 0), least(spans.last_index, spans.last_fed_index)) as integer) as counted_index,
    plan.first_index,
    plan.definition,
    plan.origin,
    {{ ebb.started_at() }} as started_at
from {{ ref('feed_tally') }} as tally
inner join {{ ref('feed_plan') }} as plan on tally.input = plan.input
inner join spans on tally.input = spans.input

union all

select {{ columns | join(', ') }}, is_fed, counted_index, first_index, definition, origin, started_at
from {{ ref('last_ledger') }}
where input not in (select input from {{ ref('feed_plan') }})
