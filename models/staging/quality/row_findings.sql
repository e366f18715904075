-- One row per input and finding about single rows, and about how many of them could be used.
{{ config(materialized='ephemeral') }}

{%- set share = ebb.setting('max_unreadable_share') %}

with tallies as (

    select input, month_index, finding, is_used, row_count, example, other_example from {{ ref('feed_tally') }}
    union all
    select input, null, finding, coalesce(finding = 'repeat', true), count(*), min(example), max(example)
    from {{ ref('listed') }}
    group by input, finding

),

months as (

    select
        input,
        month_index,
        {{ ebb.total('row_count', "coalesce(finding, '') != 'empty row'") }} as all_rows,
        {{ ebb.total('row_count', "finding in ('" ~ config.meta_get('remedies') | join("', '") ~ "')") }} as unreadable_rows,
        {{ ebb.total('row_count', "finding = 'nobody'") }} as nameless_rows,
        max(case when is_used then month_index end) as fed_index
    from tallies
    group by input, month_index

),

wholes as (

    select
        input,
        {{ ebb.total('all_rows') }} as all_rows,
        {{ ebb.total('unreadable_rows') }} as unreadable_rows,
        {{ ebb.total('nameless_rows') }} as nameless_rows,
        max(fed_index) as last_index
    from months
    group by input

),

excesses as (

    select input, 'too many unreadable rows' as finding, unreadable_rows as bad_rows, all_rows, '' as period
    from wholes
    where unreadable_rows > {{ share }} * all_rows
    union all
    -- A fault that began last month is a small share of a long history, and would still look like a collapse.
    select input, 'too many unreadable rows', unreadable_rows, all_rows, ' in ' || {{ ebb.month_name('month_index') }}
    from months
    where month_index is not null and unreadable_rows >= 20 and unreadable_rows > 10 * {{ share }} * all_rows
    {%- if share < 1 %}
    -- Deleted users and withheld numbers are ordinary. Most of a feed, or a jump in its last two months, is a broken export.
    union all
    select input, 'mostly nobody', nameless_rows, all_rows, ' rows' from wholes where 2 * nameless_rows > all_rows
    union all
    select months.input, 'mostly nobody', months.nameless_rows, months.all_rows, ' rows of ' || {{ ebb.month_name('months.month_index') }}
    from months
    inner join wholes on months.input = wholes.input and months.month_index >= wholes.last_index - 1
    where
        months.nameless_rows >= 20
        and {{ ebb.ratio('months.nameless_rows', 'months.all_rows') }}
        > 0.25 + {{ ebb.ratio('wholes.nameless_rows - months.nameless_rows', 'wholes.all_rows - months.all_rows', 1) }}
    {%- endif %}

)

select
    input,
    finding,
    {{ ebb.total('row_count') }} as row_count,
    min(example) || case when max(other_example) != min(example) then ', or ' || max(other_example) else '' end as example
from tallies
where finding is not null
group by input, finding

union all

select input, finding, 0, min({{ ebb.to_text('bad_rows') }} || ' of ' || {{ ebb.to_text('all_rows') }} || period)
from excesses
group by input, finding

{%- for input in ebb.given_inputs(['events', 'calls', 'churn', 'subscribers']) %}

union all

select '{{ input }}', 'no usable rows', 0, null
from tallies
where input = '{{ input }}' and is_used
having coalesce(sum(row_count), 0) = 0
{%- endfor %}
