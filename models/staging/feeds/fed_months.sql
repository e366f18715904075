-- One row per feed, or the churn list, and month with usable rows. Strays are left out: a few rows, a year or more from the rest.
{{ config(materialized='ephemeral') }}

with dated as (

    select input, month_index, row_count, day_bits from {{ ref('feed_history') }} where is_used
    union all
    select input, {{ ebb.month_index('day') }}, 1, {{ ebb.day_bit('day') }}
    from {{ ref('listed') }}
    where input = 'churn' and finding is null and day <= {{ ebb.today() }}

),

months as (

    select
        input,
        month_index,
        {{ ebb.total('row_count') }} as row_count,
        bit_or(day_bits) as day_bits,
        case when month_index - lag(month_index) over (partition by input order by month_index) >= 12 then 1 else 0 end as starts_stretch
    from dated
    group by input, month_index

),

stretches as (

    select input, stretch, min(month_index) as first_index, max(month_index) as last_index, sum(row_count) as row_count
    from (select *, sum(starts_stretch) over (partition by input order by month_index) as stretch from months) as numbered
    group by input, stretch

),

spans as (

    select input, min(first_index) as first_index, max(last_index) as last_index
    from (select *, max(row_count) over (partition by input) as most_rows from stretches) as sized
    where 20 * row_count >= most_rows
    group by input

)

select
    months.input,
    months.month_index,
    months.row_count,
    months.day_bits,
    {{ ebb.add_days(ebb.month_date('months.month_index'), ebb.last_day_in('months.day_bits') ~ ' - 1') }} as last_day,
    spans.first_index,
    spans.last_index
from months
inner join spans on months.input = spans.input and months.month_index between spans.first_index and spans.last_index
