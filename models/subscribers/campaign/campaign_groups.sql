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

stayed as (

    select subscriber_id, score_month from {{ ref('subscriber_outcomes') }} where not churned

)

select
    drawn.score_month,
    drawn.is_holdout,
    drawn.value,
    reached.subscriber_id is not null as is_reached,
    -- Whoever has no outcome in a finished month is no longer a customer, as when the roster has dropped them.
    case when months.known_index is not null then stayed.subscriber_id is null end as churned
from drawn
left join reached on drawn.subscriber_id = reached.subscriber_id and drawn.score_index = reached.score_index
left join {{ ref('call_score_months') }} as months on drawn.score_index + {{ ahead }} = months.score_index
left join stayed on drawn.subscriber_id = stayed.subscriber_id and months.score_month = stayed.score_month
