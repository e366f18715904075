-- One row per score month and pair, outsiders included, who have a tie if they have enough events. The lower id is first.
{{ config(enabled=ebb.scores_subscribers(), materialized='ephemeral') }}

with flows as (

    select
        months.score_index,
        flows.caller_id < flows.callee_id as is_from_a,
        least(flows.caller_id, flows.callee_id) as subscriber_a,
        greatest(flows.caller_id, flows.callee_id) as subscriber_b,
        flows.events,
        case months.last_graph_index - flows.month_index
            {%- for offset in range(ebb.setting('graph_months')) %}
            when {{ offset }} then flows.long_calls_{{ offset }}
            {%- endfor %}
        end as long_calls
    from {{ ref('call_flows') }} as flows
    cross join {{ ebb.numbers(0, ebb.setting('graph_months') - 1, 'months_later') }} as later
    inner join {{ ref('call_score_months') }} as months
        on flows.month_index + later.months_later = months.last_graph_index

),

pairs as (

    select
        score_index,
        subscriber_a,
        subscriber_b,
        {{ ebb.total('events') }} as events,
        {{ ebb.total('events', 'is_from_a') }} as events_from_a,
        {{ ebb.total('long_calls', 'is_from_a') }} as long_calls_from_a,
        {{ ebb.total('long_calls', 'not is_from_a') }} as long_calls_from_b
    from flows
    group by score_index, subscriber_a, subscriber_b

),

-- They churned before the seed months, and are not back.
gone as (

    select months.score_index, absences.subscriber_id
    from {{ ref('subscriber_absences') }} as absences
    inner join {{ ref('call_score_months') }} as months
        on absences.churn_index <= months.last_graph_index and coalesce(absences.return_index >= months.score_index, true)

)

select *
from pairs
where
    {{ 'events_from_a between 1 and events - 1' if ebb.setting('require_reciprocal') else 'true' }}
    {%- for end in ['subscriber_a', 'subscriber_b'] %}
    and not exists (
        select 1 from gone where gone.score_index = pairs.score_index and gone.subscriber_id = pairs.{{ end }}
    )
    {%- endfor %}
