-- One row per network and score month with an event in its window: its latest size, and whether it can be judged.
{{ config(enabled=ebb.scores_networks()) }}

{%- set lookback = ebb.setting('lookback_months') %}

with months as (

    select * from {{ ref('network_months') }}

),

feed as (

    select
        month_index + 1 as score_index,
        min(case when is_observed then 1 else 0 end) over (
            order by month_index rows between {{ lookback - 1 }} preceding and current row
        ) = 1 as is_whole
    from {{ ref('event_months') }}

),

first_months as (

    select network_id, min(month_index) as first_index from months group by network_id

),

feed_ends as (

    select network_id, {{ ebb.first_unobserved_month() }} as unobserved_index from {{ ref('input_networks') }}

),

windows as (

    select
        months.network_id,
        months.month_index + later.months_later as score_index,
        {{ ebb.total('months.mau', 'later.months_later = 1') }} as mau,
        {{ ebb.total('months.mau') }} as window_mau
    from months
    cross join {{ ebb.numbers(1, lookback, 'months_later') }} as later
    group by months.network_id, months.month_index + later.months_later

)

select
    windows.network_id,
    windows.score_index,
    {{ ebb.month_date('windows.score_index') }} as score_month,
    windows.mau,
    {{ ebb.ratio('windows.window_mau', 'least(windows.score_index - first_months.first_index, ' ~ lookback ~ ')') }}
        as mean_mau,
    windows.score_index - first_months.first_index as history_months,
    case
        when windows.score_index > feed_ends.unobserved_index then 'feed_ended'
        when not feed.is_whole then 'feed_gap'
        when windows.score_index - first_months.first_index < {{ ebb.setting('min_history_months') }} then 'too_new'
        when windows.mau = 0 then 'silent'
        else 'scored'
    end as status
from windows
inner join feed on windows.score_index = feed.score_index
inner join first_months on windows.network_id = first_months.network_id
left join feed_ends on windows.network_id = feed_ends.network_id
