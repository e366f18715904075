-- One row per variant and tie. call_flows counts long calls at the run's own limit, so other limits need the calls.
{{ config(enabled=ebb.studies_sensitivity()) }}

with limits as (

    select distinct first_graph_index, last_graph_index, long_call_seconds from {{ ref('variant_settings') }}

),

long_calls as (

    select
        limits.long_call_seconds,
        least(calls.caller_id, calls.callee_id) as subscriber_a,
        greatest(calls.caller_id, calls.callee_id) as subscriber_b,
        {{ ebb.total('1', 'calls.caller_id < calls.callee_id') }} as from_a,
        {{ ebb.total('1', 'calls.caller_id > calls.callee_id') }} as from_b
    from {{ ref('input_calls') }} as calls
    inner join limits
        on
            calls.month_index between limits.first_graph_index and limits.last_graph_index
            and calls.answered_seconds > limits.long_call_seconds
    group by limits.long_call_seconds, least(calls.caller_id, calls.callee_id), greatest(calls.caller_id, calls.callee_id)

)

select
    variants.variant,
    variants.spreading_factor,
    variants.score_month,
    pairs.subscriber_a,
    pairs.subscriber_b,
    pairs.events,
    {{ ebb.status('long_calls.from_b', 'long_calls.from_a') }} as status_a,
    {{ ebb.status('long_calls.from_a', 'long_calls.from_b') }} as status_b
from {{ ref('call_pairs') }} as pairs
inner join {{ ref('variant_settings') }} as variants
    on pairs.score_index = variants.score_index and pairs.events >= variants.min_edge_events
left join long_calls
    on
        variants.long_call_seconds = long_calls.long_call_seconds
        and pairs.subscriber_a = long_calls.subscriber_a
        and pairs.subscriber_b = long_calls.subscriber_b
