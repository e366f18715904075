-- One row per feed and month with over a week of days without a row, where the feed is too busy for that to be chance.
{{ config(materialized='ephemeral') }}

with months as (

    select
        *,
        extract(day from {{ ebb.add_days(ebb.month_date('month_index + 1'), -1) }}) as month_days,
        {{ ebb.days_in('day_bits') }} as fed_days
    from {{ ref('fed_months') }}

),

marks as (

    -- Days with a row, and the days on either side of the month. A feed may start on any day, and may rest over the new year.
    select
        months.input,
        months.month_index,
        days.n - lag(days.n) over (partition by months.input, months.month_index order by days.n) - 1 as empty_days
    from months
    cross join {{ ebb.numbers(0, 32, 'n') }} as days
    where case
        when days.n = 0 then months.month_index > months.first_index
        when days.n > months.month_days then days.n = months.month_days + 1
        else
            (months.day_bits >> (days.n - 1)) & 1 = 1
            or (months.month_index % 12 = 11 and days.n >= 23)
            or (months.month_index % 12 = 0 and days.n <= 2 and months.month_index > months.first_index)
    end

),

holes as (

    select input, month_index, max(empty_days) as empty_days from marks group by input, month_index

),

paces as (

    -- The feed's habit is that of the three months before, so that no month is judged by its future.
    select
        *,
        coalesce(avg({{ ebb.ratio('fed_days', 'month_days') }}) over earlier, {{ ebb.ratio('fed_days', 'month_days - empty_days') }}) as fed_share,
        coalesce(avg(row_count) over earlier, row_count) as usual_rows
    from months
    inner join holes using (input, month_index)
    window earlier as (partition by input order by month_index rows between 3 preceding and 1 preceding)

)

select input, month_index
from paces
where
    empty_days > 7
    and usual_rows >= 120
    and row_count < usual_rows
    -- A few people talk in bursts, so a small feed must show far more than chance alone would ask.
    and power(1 - fed_share, empty_days) < case when usual_rows >= 1500 then 1e-4 else 1e-7 end
