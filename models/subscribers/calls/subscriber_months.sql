-- One row per customer and finished month in which they called or wrote to anyone.
{{ config(enabled=ebb.scores_subscribers()) }}

with callers as (

    select
        flows.caller_id as subscriber_id,
        {{ ebb.month_date('flows.month_index') }} as calendar_month,
        cast(flows.month_index as integer) as month_index,
        {{ ebb.total('flows.events') }} as events,
        {{ ebb.total('flows.messages') }} as messages,
        {{ ebb.total('flows.late_events') }} as late_events,
        {{ ebb.total('flows.events', 'callees.subscriber_id is null') }} as outside_events,
        count(*) as callees,
        cast(max(flows.last_day) as date) as last_day
    from {{ ref('call_flows') }} as flows
    left join {{ ref('customers') }} as callees on flows.callee_id = callees.subscriber_id
    where flows.month_index in (select month_index from {{ ref('call_months') }})
    group by flows.caller_id, flows.month_index

)

select * from callers
where subscriber_id in (select subscriber_id from {{ ref('customers') }})
