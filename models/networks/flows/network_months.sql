-- One row per network and finished month with any event: its size, each member counted once.
{{ config(enabled=ebb.scores_networks()) }}

select
    network_id,
    month_index,
    mau,
    events,
    active_days,
    last_day,
    creators + repliers + reactors as contributors,
    creators + repliers + reactors - known_members as newcomers
from {{ ref('network_flows') }}
left join (
    select
        network_id,
        month_index,
        {{ ebb.total('event_count') }} as events,
        cast(count(distinct occurred_on) as integer) as active_days,
        cast(max(day(occurred_on)) as integer) as last_day
    from ({{ ebb.event_rows(none, true) }}) as events
    group by network_id, month_index
) as days using (network_id, month_index)
where feature = '' and month_index in (select month_index from {{ ref('event_months') }})
