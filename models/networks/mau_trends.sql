-- One row per network, feature ('' for the whole network) and score month since its first event: where its MAU is going.
-- One model takes the features' rows and another the networks', so nothing is worked out twice.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}

with launches as (

    select network_id, feature, min(month_index) as first_index
    from {{ ref('network_flows') }}
    group by network_id, feature

),

months as (

    select
        launches.network_id,
        launches.feature,
        feed.month_index + 1 as score_index,
        feed.month_index + 1 - launches.first_index as history_months,
        coalesce(flows.mau, 0) as mau,
        -- A month without a feed says nothing, so it is left out of every mean.
        case
            when feed.is_observed and coalesce(feed.month_index < {{ ebb.first_unobserved_month() }}, true)
                then {{ ebb.to_double('coalesce(flows.mau, 0)') }}
        end as seen
    from launches
    inner join {{ ref('event_months') }} as feed on launches.first_index <= feed.month_index
    left join {{ ref('input_networks') }} as networks on launches.network_id = networks.network_id
    left join {{ ref('network_flows') }} as flows
        on launches.network_id = flows.network_id and launches.feature = flows.feature and feed.month_index = flows.month_index

),

looked_back as (

    select
        *,
        seen as mau_0,
        {%- for age in range(1, 12) %}
        lag(seen, {{ age }}) over by_month as mau_{{ age }},
        {%- endfor %}
        max(case when mau > 0 then score_index - 1 end) over by_month as last_active_index
    from months
    window by_month as (partition by network_id, feature order by score_index)

),

gauged as (

    -- The square root of a count has a variance of a quarter at any size. Where the same people come every month it
    -- is less, which a network's earlier steps show. The quarter counts as four of them.
    {%- set steps = [] %}
    {%- for age in range(1, 11) %}
    {%- set rise = '(sqrt(mau_' ~ age ~ ') - sqrt(mau_' ~ (age + 1) ~ '))' %}
    {%- do steps.append(rise ~ ' * ' ~ rise ~ ' / 2') %}
    {%- endfor %}
    select
        *,
        {%- for span, (nearest, furthest) in {
            'prior': (1, 3), 'quarter': (0, 2), 'before_quarter': (3, 11), 'past_year': (1, 11), 'half_year': (0, 5)
        }.items() %}
        {%- set maus = ebb.earlier_maus(nearest, furthest) %}
        {{ ebb.sum_known(maus) }} / nullif({{ ebb.count_known(maus) }}, 0) as {{ span }}_mau,
        {{ ebb.count_known(maus) }} as {{ span }}_months,
        least({{ maus | join(', ') }}) as {{ span }}_low,
        greatest({{ maus | join(', ') }}) as {{ span }}_high,
        {%- endfor %}
        cast(greatest({{ ebb.earlier_maus(0, 11) | join(', ') }}) as bigint) as peak_mau,
        least((1 + {{ ebb.sum_known(steps) }}) / (4 + {{ ebb.count_known(steps) }}), 0.25) as noise
    from looked_back
    {{ ebb.computed_once() }}

),

compared as (

    select
        *,
        {{ ebb.clear_change('seen', 1, 'prior', share=0.2) }} as quick_change,
        {{ ebb.clear_change('quarter_mau', 'quarter_months', 'before_quarter', share=0.1) }} as slow_change
    from gauged

),

decided as (

    select
        *,
        case when quick_change != 0 then quick_change else slow_change end as direction,
        quick_change = 0 and slow_change != 0 as is_slow
    from compared

)

select
    network_id,
    feature,
    score_index,
    history_months,
    last_active_index,
    mau,
    mau_1,
    mau_2,
    mau_3,
    prior_mau,
    quarter_mau,
    before_quarter_mau,
    half_year_mau,
    half_year_low,
    half_year_high,
    past_year_mau,
    past_year_months,
    peak_mau,
    is_slow,
    case when is_slow then before_quarter_mau else prior_mau end as earlier_mau,
    case when is_slow then before_quarter_months else prior_months end as earlier_mau_months,
    -- After three silent months there is nothing left to shrink.
    direction < 0 and quarter_mau > 0 as is_shrinking,
    case
        when seen is null then null
        when seen = 0 then 'dormant'
        when quick_change < 0 and 2 * seen <= {{ ebb.mean_without('prior', 'high') }} then 'collapsing'
        when direction < 0 then 'fading'
        when direction > 0 then 'growing'
        else 'steady'
    end as trend
from decided
