-- One row per member and score month: how likely they are to fall silent, what is at stake, and why.
{{ config(enabled=ebb.scores_members()) }}

with risks as (

    {{ ebb.with_risk('member', ref('member_features'), ref('event_months')) }}

),

staked as (

    select
        *,
        -- Their monthly mean is discounted steeply for the months that they missed, because one busy visit is no habit.
        churn_probability * (volume + earlier_volume) / recent_months
        * power({{ ebb.ratio('earlier_active_months + 1', 'recent_months') }}, 2) as expected_events_lost
    from risks

),

ranked as (

    {{ ebb.numbered(
        'staked', 'contact_rank', partition_by=['score_index'], order_by=['-expected_events_lost', 'network_id', 'user_id']
    ) }}

),

-- Sentences come last, so that the sort does not carry them.
explained as (

    {{ ebb.with_reason('ranked', ebb.member_reasons()) }}

)

select
    network_id,
    user_id,
    {{ ebb.month_date('score_index') }} as score_month,
    user_name,
    churn_probability,
    expected_events_lost,
    cast(contact_rank as bigint) as contact_rank,
    reason,
    {{ ebb.to_text('reason_kind') }} as reason_kind,
    {{ ebb.to_text('basis') }} as basis,
    volume as events,
    active_days,
    days_silent,
    {{ ebb.ratio('earlier_volume', 'earlier_months', otherwise='null') }} as usual_events,
    earlier_active_months + 1 as months_active,
    earlier_active_months + 1 >= 3 as is_regular
from explained
