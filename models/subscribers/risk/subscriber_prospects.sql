-- One row per ranked subscriber and score month: whether they can still be kept, and what trying would earn.
-- Only the current month knows of anything since it began.
{{ config(enabled=ebb.ranks_subscribers(), materialized='ephemeral') }}

with months as (

    select *, is_current and is_live as is_today from {{ ref('call_score_months') }}

),

probabilities as (

    {{ ebb.tempered(ref('subscriber_probabilities')) }}

),

{%- if ebb.has_churn_list() %}

leaving as (

    select absences.subscriber_id, months.score_index, min(absences.left_on) as leaves_on
    from {{ ref('subscriber_absences') }} as absences
    inner join months on months.is_current and absences.start_index >= months.score_index
    where absences.return_index is null
    group by absences.subscriber_id, months.score_index

),

timed as (

    select
        probabilities.*,
        probabilities.churn_probability as savable_probability,
        leaving.leaves_on,
        0 as quiet_days
    from probabilities
    left join leaving on probabilities.subscriber_id = leaving.subscriber_id and probabilities.score_index = leaving.score_index

),

{%- else %}

heard as (

    select flows.caller_id as subscriber_id, months.score_index, max(flows.last_day) as last_day
    from {{ ref('call_flows') }} as flows
    inner join months on months.is_today and flows.month_index = months.score_index
    group by flows.caller_id, months.score_index

),

-- Only someone who calls this month can be kept from going silent in the next.
timed as (

    select
        {%- for column in ['subscriber_id', 'score_index', 'risk_model', 'churn_probability', 'energy', 'seed_contacts', 'daily_events', 'fading'] %}
        own.{{ column }},
        {%- endfor %}
        {%- for column in ['is_above_typical', 'sign_kind', 'sign_reason'] %}
        coalesce(twin.{{ column }}, own.{{ column }}) as {{ column }},
        {%- endfor %}
        case when heard.last_day is null then 1 - own.churn_probability else 1 end * twin.churn_probability as savable_probability,
        cast(null as date) as leaves_on,
        coalesce(
            {{ dbt.datediff('heard.last_day', 'months.as_of', 'day') }} - 1,
            own.days_silent + case when months.is_today then {{ dbt.datediff('months.score_month', 'months.as_of', 'day') }} else 0 end
        ) as quiet_days
    from probabilities as own
    inner join months on own.score_index = months.score_index
    left join probabilities as twin on own.subscriber_id = twin.subscriber_id and own.score_index = twin.score_index and twin.is_next
    left join heard on own.subscriber_id = heard.subscriber_id and own.score_index = heard.score_index
    where not own.is_next

),

{%- endif %}

valued as (

    select
        timed.*,
        months.score_month,
        months.is_offered,
        coalesce(timed.leaves_on >= months.as_of, false) as has_given_notice,
        coalesce(timed.leaves_on < months.as_of, months.is_today and not customers.is_current) as has_left,
        -- Many of these will call again. But they hold most of those who have gone, and few of those worth keeping.
        timed.quiet_days >= 7 and timed.quiet_days * timed.daily_events > 1 as is_silent,
        coalesce(timed.seed_contacts > 0 and timed.energy > greatest(choices.threshold, 0), false) as is_near_churners,
        coalesce(roster.value, {{ ebb.to_double(ebb.setting('subscriber_value')) }}) as value,
        roster.value is not null as has_own_value
    from timed
    inner join months on timed.score_index = months.score_index
    inner join {{ ref('customers') }} as customers on timed.subscriber_id = customers.subscriber_id
    left join {{ ref('input_subscribers') }} as roster on timed.subscriber_id = roster.subscriber_id
    left join {{ ref('diffusion_choices') }} as choices on months.score_month = choices.score_month and choices.model = 'ssa_clique'

)

{%- set can_be_kept = 'not (has_given_notice or has_left or is_silent)' %}

select
    *,
    {{ can_be_kept }} as can_be_kept,
    case when {{ can_be_kept }} then {{ ebb.contact_profit('savable_probability', 1, 'value') }} end as expected_profit,
    case
        when {{ ebb.contact_profit(1, 1, 'value') }} > 0 then {{ ebb.contact_outlay() }} / {{ ebb.contact_profit(1, 0, 'value') }}
    end as break_even_probability
from valued
