-- One row per month and subscriber who was then worth contacting: their group as it was drawn, and what became of them.
{{ config(enabled=ebb.ranks_subscribers() and ebb.has_input('contacts'), materialized='ephemeral') }}

{#- Without a churn list the list is of those who may go silent in the month after, so that month counts too. #}
{%- set ahead = 0 if ebb.has_churn_list() else 1 %}

with drawn as (

    select
        subscriber_id,
        score_month,
        {{ ebb.month_index('score_month') }} as score_index,
        coalesce(value, {{ ebb.to_double(ebb.setting('subscriber_value')) }}) as value,
        -- A holdout that was set after the month's first run is not in the published list, but its draw can be repeated.
        case
            when count(case when is_holdout then 1 end) over (partition by score_month) > 0 then is_holdout
            else {{ ebb.is_drawn_out('subscriber_id', ebb.month_index('score_month')) }}
        end as is_holdout
    from {{ ref('subscriber_risk_published') }}
    where should_contact or is_holdout

),

reached as (

    select distinct subscriber_id, {{ ebb.month_index('contacted_on') }} as score_index from {{ ref('input_contacts') }}

),

leavers as (

    select distinct subscriber_id, start_index - months_earlier as score_index
    from {{ ref('subscriber_absences') }}
    cross join {{ ebb.numbers(0, ahead, 'months_earlier') }} as earlier
    where is_churn

)

select
    drawn.score_month,
    drawn.is_holdout,
    drawn.value,
    reached.subscriber_id is not null as is_reached,
    -- A roster may have dropped a leaver, who is then no customer at all.
    case when months.known_index is not null then leavers.subscriber_id is not null or customers.subscriber_id is null end as churned
from drawn
left join reached on drawn.subscriber_id = reached.subscriber_id and drawn.score_index = reached.score_index
left join leavers on drawn.subscriber_id = leavers.subscriber_id and drawn.score_index = leavers.score_index
left join {{ ref('customers') }} as customers on drawn.subscriber_id = customers.subscriber_id
left join {{ ref('call_score_months') }} as months on drawn.score_index + {{ ahead }} = months.score_index
