-- One row per feed and finding about its calendar: the faults that would look like churn.
{{ config(materialized='ephemeral') }}

with months as (

    select * from {{ ref('feed_calendar') }}

),

spans as (

    select input, min(month_index) as first_index, max(month_index) as last_index, max(last_fed_index) as last_fed_index
    from months
    group by input

),

used as (

    select input, month_index, {{ ebb.total('row_count') }} as row_count
    from {{ ref('feed_tally') }}
    where is_used
    group by input, month_index
    having sum(row_count) > 0

),

noted as (

    select input, coalesce(fault, 'quiet month') as finding, month_index, row_count
    from months
    where
        (fault is not null or row_count = 0)
        {%- if ebb.has_churn_list() %}
        -- With a churn list, calls need to cover the graph's months only.
        and not (input = 'calls' and month_index > last_fed_index)

    union all

    select input, 'ends before the as-of date' as finding, month_index, row_count
    from months
    where input = 'calls' and month_index > last_fed_index

    union all

    select 'churn' as input, 'missing month' as finding, month_index, 0 as row_count
    from {{ ref('call_months') }}
    where
        not is_churn_observed
        and month_index >= (select min(month_index) from {{ ref('fed_months') }} where input = 'churn')
        {%- endif %}

    union all

    select
        used.input,
        case
            when used.month_index not between spans.first_index and spans.last_fed_index then 'stray time'
            when used.month_index = spans.last_index + 1 then 'unfinished month'
            else 'after the as-of date'
        end as finding,
        used.month_index,
        used.row_count
    from used
    inner join spans on used.input = spans.input
    where used.month_index < spans.first_index or used.month_index > least(spans.last_index, spans.last_fed_index)

)

select
    input,
    finding,
    {{ ebb.total('row_count') }} as row_count,
    case
        when min(month_index) = max(month_index) then ''
        else {{ ebb.to_text('count(distinct month_index)') }} || ' months from ' || {{ ebb.month_name('min(month_index)') }} || ' to '
    end || {{ ebb.month_name('max(month_index)') }} as example
from noted
group by input, finding

union all

select
    input,
    'no finished month' as finding,
    0 as row_count,
    'its rows run from ' || {{ ebb.month_name('min(month_index)') }} || ' to ' || {{ ebb.to_text('max(last_day)') }}
    {%- if ebb.setting('as_of') %} || ', and ebb_as_of is {{ ebb.setting("as_of") }}'{% endif %} as example
from {{ ref('fed_months') }}
where input != 'churn' and input not in (select input from spans)
group by input
