-- One row per network and score month since its first event: how likely it is to churn, what it stands to lose, and why.
{{ config(enabled=ebb.scores_networks(), post_hook="{{ ebb.notice_if_none_scored(this) }}") }}

{%- set has_cancellations = ebb.has_input('cancellations') %}

with risks as (

    {{ ebb.with_risk('network', ref('network_features'), ref('event_months'), scored="status = 'scored'") }}

),

forecasts as (

    select
        risks.*,
        networks.name,
        networks.segment,
        networks.value,
        networks.value * risks.churn_probability as value_at_risk,
        leaks.feature,
        leaks.leavers,
        leaks.rate,
        leaks.peer_rate,
        leaks.peers,
        {%- for column, error in ebb.forecast_errors().items() %}
        case
            when log_forecast is not null
                then {{ ebb.whole('greatest(exp(log_forecast + ' ~ error ~ ' * forecast_scale) - 1, 0)') }}
        end as {{ column }},
        {%- endfor %}
        -- A network that is falling under the floor has no probability, and needs looking at all the more.
        case
            when risks.status = 'scored' then not risks.is_leaving
            else risks.status in ('collapsed', 'under_floor', 'too_new') and risks.is_shrinking and risks.mau < risks.prior_mau
        end as is_watched
    from risks
    left join {{ ref('input_networks') }} as networks on risks.network_id = networks.network_id
    left join {{ ref('network_leaks') }} as leaks on risks.network_id = leaks.network_id and risks.score_index = leaks.score_index

),

explained as (

    {{ ebb.with_reason('forecasts', ebb.network_reasons()) }}

)

select
    network_id,
    score_month,
    name,
    segment,
    status,
    mau,
    cast({{ 'null' if has_cancellations else ebb.setting('min_mau') }} as bigint) as min_mau,
    churn_probability,
    {{ ebb.tier('churn_probability', ebb.setting('risk_tier_bounds'), ebb.tiers_worst_first() | reverse | list) }} as risk_tier,
    churn_probability - lag(churn_probability) over (partition by network_id order by score_index) as probability_change,
    basis,
    {{ ebb.month_date('score_index - 1 + ' ~ ebb.setting('horizon_months')) }} as outcome_month,
    forecast_mau,
    forecast_mau_low,
    forecast_mau_high,
    -- Chance alone moves a large network by more members than a small one has, so only a clear fall counts.
    -- By Swanson's rule the 10th, 50th and 90th percentiles, weighted 3:4:3, stand in for the whole distribution.
    case
        when forecast_mau is null then null
        when is_shrinking then {{ ebb.ratio(
            '3 * (mau - forecast_mau_low) + 4 * (mau - forecast_mau) + 3 * greatest(mau - forecast_mau_high, 0)', 10
        ) }}
        else 0
    end as expected_members_lost,
    reason_kind,
    reason,
    {{ ebb.to_text("'cancellation'" if has_cancellations else "'under_floor'") }} as outcome,
    trend,
    earlier_mau,
    value,
    value_at_risk,
    status = 'scored' and is_leaving as has_given_notice,
    case
        when is_watched then cast(row_number() over (
            partition by score_index, is_watched
            order by
                value_at_risk desc nulls last,
                {%- if not has_cancellations %}
                -- The members just lost and still to go, times their share: 27 to 4 comes before 300 to 265.
                case
                    when is_shrinking and coalesce(forecast_mau, mau) < prior_mau
                        then power(prior_mau - coalesce(forecast_mau, mau), 2) / prior_mau
                    else 0
                end desc,
                is_shrinking desc,
                {%- endif %}
                churn_probability desc nulls last,
                {{ ebb.to_text('network_id') }}
        ) as bigint)
    end as watch_rank
from explained
