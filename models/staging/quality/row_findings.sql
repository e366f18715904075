-- One row per input and finding about single rows, and about how many of them could be used.
{{ config(materialized='ephemeral') }}

{%- set share = ebb.setting('max_unreadable_share') %}

with profiles as (

    select * from {{ ref('input_profiles') }}

),

months as (

    select
        input,
        month_index,
        {{ ebb.total('row_count', "coalesce(finding, '') != 'empty row'") }} as all_rows,
        {{ ebb.total('row_count', "finding in ('" ~ ebb.unreadable_findings() | join("', '") ~ "')") }} as unreadable_rows
    from profiles
    group by input, month_index

),

excesses as (

    select input, {{ ebb.total('unreadable_rows') }} as unreadable_rows, {{ ebb.total('all_rows') }} as all_rows, '' as period
    from months
    group by input
    having sum(unreadable_rows) > {{ share }} * sum(all_rows)

    union all

    -- A fault that began last month is a small share of a long history, and would still look like a collapse.
    select input, unreadable_rows, all_rows, ' in ' || {{ ebb.month_name('month_index') }} as period
    from months
    where month_index is not null and unreadable_rows >= 20 and unreadable_rows > 10 * {{ share }} * all_rows

)

select
    input,
    finding,
    {{ ebb.total('row_count') }} as row_count,
    min(example) || case when max(other_example) != min(example) then ', or ' || max(other_example) else '' end as example
from profiles
where finding is not null
group by input, finding

union all

select
    input,
    'too many unreadable rows' as finding,
    0 as row_count,
    min({{ ebb.to_text('unreadable_rows') }} || ' of ' || {{ ebb.to_text('all_rows') }} || period) as example
from excesses
group by input

{%- for input in ebb.given_inputs(['events', 'calls', 'churn', 'subscribers']) %}

union all

select '{{ input }}' as input, 'no usable rows' as finding, 0 as row_count, {{ ebb.to_text('null') }} as example
where not exists (select 1 from profiles where input = '{{ input }}' and is_used)
{%- endfor %}
