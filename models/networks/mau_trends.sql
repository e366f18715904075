-- One row per network, feature ('' for the whole network) and score month since its first event: where its MAU is going.
{{ config(enabled=ebb.scores_networks()) }}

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
        {%- for age in [1, 2, 3] %}
        lag(seen, {{ age }}) over (partition by network_id, feature order by score_index) as mau_{{ age }},
        {%- endfor %}
        {%- for span, (nearest, furthest) in {
            'prior': (1, 3), 'quarter': (0, 2), 'before_quarter': (3, 11), 'past_year': (1, 11), 'half_year': (0, 5)
        }.items() %}
        {%- for measure, aggregate in {'mau': 'avg', 'months': 'count', 'low': 'min', 'high': 'max'}.items() %}
        {{ ebb.over_months(aggregate ~ '(seen)', nearest, furthest) }} as {{ span }}_{{ measure }},
        {%- endfor %}
        {%- endfor %}
        cast({{ ebb.over_months('max(seen)', 0, 11) }} as bigint) as peak_mau,
        max(case when mau > 0 then score_index - 1 end) over (
            partition by network_id, feature order by score_index rows unbounded preceding
        ) as last_active_index
    from months

),

gauged as (

    -- The square root of a count has a variance of a quarter at any size. Where the same people come every month it
    -- is less, which a network's earlier steps show. The quarter counts as four of them.
    {%- set step = 'power(sqrt(seen) - sqrt(mau_1), 2) / 2' %}
    select
        *,
        least(
            (1 + coalesce({{ ebb.over_months('sum(cast(' ~ step ~ ' as decimal(18, 6)))', 1, 10) }}, 0))
            / {{ ebb.to_double('4 + ' ~ ebb.over_months('count(seen + mau_1)', 1, 10)) }},
            0.25
        ) as noise
    from looked_back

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
