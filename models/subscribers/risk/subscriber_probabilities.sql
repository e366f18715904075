-- One row per row of subscriber_features, less the twins that have no fit: the fitted probability, and the strongest warning sign.
{{ config(enabled=ebb.ranks_subscribers()) }}

{%- set drivers = ebb.risk_model('subscriber').features | map(attribute='driver') | unique | list %}

with averages as (

    select
        month_index,
        {{ ebb.ratio(ebb.total('events'), 'count(*)') }} as mean_volume,
        {{ ebb.ratio(ebb.total('callees'), 'count(*)') }} as mean_breadth,
        coalesce(sum(messages) < sum(events), true) as has_calls,
        coalesce(sum(messages) > 0, true) as has_messages
    from {{ ref('subscriber_months') }}
    group by month_index

),

kinds as (

    select
        months.score_index,
        count(case when averages.has_calls then 1 end) > 0 as has_calls,
        count(case when averages.has_messages then 1 end) > 0 as has_messages
    from {{ ref('call_score_months') }} as months
    left join averages on months.score_index > averages.month_index
    group by months.score_index

),

wording as (

    select
        months.score_index,
        averages.mean_volume,
        averages.mean_breadth,
        {{ ebb.month_in_words('months.score_index - 1') }} as last_month,
        {%- if ebb.setting('graph_months') > 1 %}
        {{ ebb.month_in_words('months.first_graph_index') }} || ' to ' ||
        {%- endif %}
        {{ ebb.month_in_words('months.last_graph_index') }} as graph_period,
        {%- for column, words in {
            'event_word': ['call', 'message', 'call or message'],
            'events_word': ['calls', 'messages', 'calls and messages'],
            'made': ['made', 'sent', 'made'],
        }.items() %}
        case when not kinds.has_messages then '{{ words[0] }}' when not kinds.has_calls then '{{ words[1] }}' else '{{ words[2] }}' end as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('call_score_months') }} as months
    inner join kinds on months.score_index = kinds.score_index
    left join averages on months.score_index - 1 = averages.month_index

),

features as (

    select *, not is_roster_borrowed as has_attributes
    from {{ ref('subscriber_features') }}
    inner join wording using (score_index)

),

fitted as (

    {{ ebb.with_risk('subscriber', 'features', ref('call_months'), extra=['known_churners', 'known_outcomes']) }}

),

explained as (

    {{ ebb.with_reason('fitted', ebb.warning_signs()) }}

)

select
    subscriber_id,
    score_index,
    is_next,
    risk_model,
    churned,
    known_index,
    churn_probability as fitted_probability,
    {{ ebb.ratio('known_churners', 'known_outcomes') }} as base_rate,
    coalesce({{ ebb.ranking_effect('by_' ~ drivers | join(' + by_')) }} > 0, true) as is_above_typical,
    reason_kind as sign_kind,
    reason as sign_reason,
    energy,
    seed_contacts,
    days_silent,
    {{ ebb.ratio('volume + earlier_volume', '30 * (1 + earlier_months)') }} as daily_events,
    case when has_usage then term_fall + term_late_fall + term_silence else 0 end as fading
from explained
where not is_next or risk_model like 'next%'
