-- One row per spell away: its first month, the month in which it counts as churn, and the month back (null if never).
{{ config(enabled=ebb.scores_subscribers()) }}

{%- set silence = ebb.setting('inactive_months') %}

with calendar as (

    select
        month_index,
        count(case when is_observed then 1 end) over (order by month_index) as observed_months,
        count(case when is_observed then 1 end) over (
            order by month_index rows between current row and {{ silence - 1 }} following
        ) = {{ silence }} as can_show_silence
    from {{ ref('call_months') }}

),

{%- if ebb.has_churn_list() %}

-- A replay of the past knows nothing of later leavers. Otherwise a later date is notice.
dates as (

    select
        subscriber_id,
        churned_on,
        {{ ebb.month_index('churned_on') }} as churn_index,
        lead(churned_on) over (partition by subscriber_id order by churned_on) as next_on
    from {{ ref('input_churn') }}
    cross join (select distinct as_of, is_live from {{ ref('call_score_months') }}) as run
    where churned_on < run.as_of or run.is_live

),

-- A number that has moved to another operator still rings ours, but only a customer's calls to outsiders are logged.
-- So where customers often call outsiders, only such a call shows that a number is ours.
open_months as (

    select month_index from {{ ref('subscriber_months') }} group by month_index having 10 * sum(outside_events) >= sum(events)

),

active as (

    select
        used.subscriber_id,
        used.month_index,
        calendar.observed_months,
        used.outside_events > 0 or open_months.month_index is null as is_ours
    from {{ ref('subscriber_months') }} as used
    inner join calendar on used.month_index = calendar.month_index
    left join open_months on used.month_index = open_months.month_index
    where used.subscriber_id in (select subscriber_id from dates)

),

resumed as (

    select
        *,
        is_ours and coalesce(
            observed_months - lag(observed_months) over (partition by subscriber_id, is_ours order by month_index) > 1, true
        ) as follows_silence
    from active

),

-- Calls trail on after a leaving date, so they show a return only after a silence, or before a further leaving date.
returns as (

    select
        dates.subscriber_id,
        dates.churned_on,
        dates.churn_index,
        least(min(resumed.month_index), min({{ ebb.month_index('roster.joined_on') }})) as return_index
    from dates
    left join resumed
        on
            dates.subscriber_id = resumed.subscriber_id
            and resumed.month_index > dates.churn_index + 1
            and coalesce(resumed.month_index <= {{ ebb.month_index('dates.next_on') }}, resumed.follows_silence)
    left join {{ ref('input_subscribers') }} as roster
        on
            dates.subscriber_id = roster.subscriber_id
            and dates.churned_on < roster.joined_on
            and coalesce(roster.joined_on < dates.next_on, true)
    group by dates.subscriber_id, dates.churned_on, dates.churn_index

),

-- Dates with no return between them are one leaving, on the first of them.
merged as (

    select
        subscriber_id,
        churned_on as left_on,
        churn_index,
        min(return_index) over (partition by subscriber_id order by churned_on desc) as return_index,
        lag(return_index, 1, 0) over (partition by subscriber_id order by churned_on) is not null as is_first
    from returns

),

spells as (

    select *, churn_index as start_index, true as is_churn from merged where is_first

)

{%- else %}

active as (

    select
        subscriber_id,
        last_day as left_on,
        month_index + 1 as start_index,
        month_index + {{ silence }} as churn_index,
        lead(month_index) over (partition by subscriber_id order by month_index) as return_index
    from {{ ref('subscriber_months') }}

),

spells as (

    select active.*, calendar.can_show_silence and coalesce(active.return_index > active.churn_index, true) as is_churn
    from active
    inner join calendar on active.start_index = calendar.month_index
    where coalesce(active.return_index > active.start_index, true)

)

{%- endif %}

select
    subscriber_id,
    cast(left_on as date) as left_on,
    {{ ebb.month_date('return_index') }} as return_month,
    is_churn,
    cast(start_index as integer) as start_index,
    cast(churn_index as integer) as churn_index,
    cast(return_index as integer) as return_index
from spells
