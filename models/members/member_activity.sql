-- One row per member and score month that follows a month in which they were active: what they had done by then.
-- next_index, their next active month, lies in the future, and is for outcomes only.
{{ config(enabled=ebb.scores_members()) }}

with roamers as (

    -- Few members are in two networks, and finding them first keeps the next step small.
    select user_id from {{ ref('member_flows') }} group by user_id having min(network_id) != max(network_id)

),

anywhere as (

    select user_id, month_index, bit_or(day_bits) as day_bits
    from {{ ref('member_flows') }}
    where user_id in (select user_id from roamers)
    group by user_id, month_index
    having count(*) > 1

),

activity as (

    select
        months.*,
        months.events as volume,
        months.features as breadth,
        coalesce({{ ebb.last_day_in('anywhere.day_bits') }} - months.last_day, 0) as days_later_elsewhere
    from {{ ref('member_months') }} as months
    left join anywhere on months.user_id = anywhere.user_id and months.month_index = anywhere.month_index

),

figures as (

    {{ ebb.activity_figures(
        'activity', ['network_id', 'user_id'], ref('event_months'),
        keep=['user_name', 'days_later_elsewhere'], also={'next_index': 'lead(month_index)'}
    ) }}

)

select
    network_id,
    user_id,
    user_name,
    score_index,
    volume,
    active_days,
    months_silent,
    days_silent,
    days_silent - days_later_elsewhere as days_silent_anywhere,
    earlier_months,
    earlier_active_months,
    earlier_volume,
    tenure_months,
    lifetime_days,
    next_index
from figures
