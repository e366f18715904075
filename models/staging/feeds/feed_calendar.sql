-- One row per feed and finished month from its first row on.
-- `fault` says why a month is not observed: it would look like a collapse, and the feed is the likelier cause.
{%- set busy_rows, trickle_factor = 30, 20 %}
{%- set as_of = "date '" ~ ebb.setting('as_of') ~ "'" if ebb.setting('as_of') else ebb.add_days('max(last_day)', 1) %}

with fed as (

    select
        *,
        lag(row_count) over by_month as rows_before,
        lead(row_count) over by_month as rows_after,
        lead(month_index) over by_month as next_index
    from {{ ref('fed_months') }}
    window by_month as (partition by input order by month_index)

),

spans as (

    select input, min(month_index) as first_index, max(month_index) as last_fed_index, avg(row_count) as usual_rows
    from fed
    where input != 'churn'
    group by input

),

newest as (

    select case when input = 'churn' then 'calls' else input end as input, least({{ as_of }}, {{ ebb.today() }}) as as_of
    from fed
    group by case when input = 'churn' then 'calls' else input end

),

months as (

    select spans.*, newest.as_of, spans.first_index + 50 * fifties.n + ones.n as month_index
    from spans
    inner join newest on spans.input = newest.input
    cross join {{ ebb.numbers(0, 49, 'n') }} as fifties
    cross join {{ ebb.numbers(0, 49, 'n') }} as ones

)

-- An empty month takes its neighbours from the last month with rows before it.
select
    months.input,
    cast(months.month_index as integer) as month_index,
    months.as_of,
    months.last_fed_index,
    coalesce(own.row_count, 0) as row_count,
    case
        when months.month_index > months.last_fed_index then 'missing month'
        when
            earlier.row_count >= {{ busy_rows }}
            and (earlier.rows_after >= {{ busy_rows }} or earlier.next_index = months.last_fed_index)
            and 10 * greatest(earlier.row_count, earlier.rows_after) >= months.usual_rows
            then 'missing month'
        when
            own.rows_before >= {{ busy_rows }}
            and {{ trickle_factor }} * own.row_count < least(own.rows_before, coalesce(own.rows_after, own.rows_before))
            {%- if ebb.setting('as_of') %}
            and (own.rows_after is not null or own.row_count < 5)
            {%- endif %}
            then 'trickle month'
        when holed.month_index is not null then 'partial month'
    end as fault
from months
left join fed as own on months.input = own.input and months.month_index = own.month_index
left join fed as earlier
    on months.input = earlier.input and months.month_index > earlier.month_index and months.month_index < earlier.next_index
left join {{ ref('holed_months') }} as holed on months.input = holed.input and months.month_index = holed.month_index
where months.month_index < {{ ebb.month_index('months.as_of') }}
