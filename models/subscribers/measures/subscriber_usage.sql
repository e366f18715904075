-- One row per score month and subscriber who called or wrote before it: how much, and how lately.
{{ config(enabled=ebb.ranks_subscribers(), materialized='ephemeral') }}

{%- set by_month = 'over (partition by subscriber_id order by month_index)' %}

-- Calls may stop before the score month does, so usage is that of the latest month with a feed.
with months as (

    select
        scored.score_index,
        max(feed.month_index) as usage_index
    from {{ ref('call_score_months') }} as scored
    inner join {{ ref('call_months') }} as feed on feed.month_index < scored.score_index and feed.is_observed
    group by scored.score_index

),

active as (

    select
        *,
        lead(month_index) {{ by_month }} as next_index,
        min(month_index) {{ by_month }} as first_index,
        count(*) {{ by_month }} as active_months,
        cast(sum(events) {{ by_month }} as bigint) as total_events
    from {{ ref('subscriber_months') }}

)

select
    months.score_index,
    active.subscriber_id,
    case when active.month_index = months.usage_index then active.events else 0 end as events,
    case when active.month_index = months.usage_index then active.callees else 0 end as callees,
    active.total_events,
    active.active_months,
    months.score_index - active.first_index as months_known,
    active.last_day
from active
inner join months
    on active.month_index < months.score_index and months.score_index <= coalesce(active.next_index, months.score_index)
