-- One row per block of months and month in it. A set of a block's months is one integer, with a bit for each month.
-- A block's newest month has the age 0. Its oldest are not counted in it: they are the look-back of those that are.
{{ config(enabled=ebb.scores_networks()) }}

{%- set context = ebb.feed('events').context %}
{#- Short integers halve the memory. A long look-back would leave them too few months to count. #}
{%- set width, type = (31, 'integer') if context < 12 else (63, 'bigint') %}
{%- set counted = width - context %}

with months as (

    select
        month_index,
        month_index - greatest({{ ebb.planned('events', 'first_index') }}, min(month_index) over ()) as months_in
    from {{ ref('feed_batches') }}
    where input = 'events'

),

blocks as (

    select distinct cast(floor(months_in / {{ counted }}.0) as integer) as block from months where months_in >= 0

),

aged as (

    select blocks.block, months.month_index, (blocks.block + 1) * {{ counted }} - 1 - months.months_in as age
    from blocks
    cross join months

)

select
    *,
    cast(power(2, age) as {{ type }}) as month_bit,
    age < {{ counted }} as is_counted
from aged
where age between 0 and {{ width - 1 }}
