-- One row per network and score month: what its probability and its forecast rest on.
{{ config(enabled=ebb.scores_networks()) }}

{#- A run of months goes on for 0.7 of its step, then 0.7 of that, and so on to the horizon. #}
{%- set steps = 0.7 * (1 - 0.7 ** ebb.setting('horizon_months')) / 0.3 %}
{%- set last_steps = ebb.log_ratio('mau', 'mau_1') ~ ', ' ~ ebb.log_ratio('mau_1', 'mau_2') %}

with standings as (

    select
        *,
        -- Most rises and falls are undone, so MAU is expected back at its level, unless it has kept going one way.
        (quarter_mau + half_year_mau) / 2 as level_mau
    from {{ ref('network_standings') }}

)

{%- if ebb.has_input('cancellations') %},

breadths as (

    select network_id, month_index, count(*) as breadth
    from {{ ref('network_flows') }}
    where feature != '' and mau > 0
    group by network_id, month_index

),

activity as (

    -- Months stored before events were counted have only their MAU, which is the least that the count can have been.
    select
        network_id,
        month_index,
        coalesce(events, mau) as volume,
        active_days,
        last_day,
        breadth
    from {{ ref('network_months') }}
    left join breadths using (network_id, month_index)

),

figures as (

    {{ ebb.activity_figures('activity', ['network_id'], ref('event_months'), scored='standings') }}

)
{%- endif %}

select
    *,
    {%- if ebb.has_input('cancellations') %}
    score_index - {{ ebb.recent_months() }} > (
        select coalesce(max(month_index), 0) from {{ ref('network_months') }} where events is null
    ) as are_events_counted,
    {%- endif %}
    case
        when status in ('cancelled', 'long_gone', 'too_new', 'feed_gap', 'feed_ended') or history_months = 0 then null
        when mau <= mau_1 and mau_1 <= mau_2 and (mau_2 <= mau_3 or is_shrinking)
            then ln(1 + mau) + {{ steps }} * greatest({{ last_steps }})
        when mau >= mau_1 and mau_1 >= mau_2 and mau_2 >= mau_3 and not is_shrinking
            then ln(1 + mau) + {{ steps }} * least({{ last_steps }})
        when is_shrinking then ln(1 + least(mau, level_mau))
        else ln(1 + level_mau)
    end as log_forecast,
    -- Drift that any network has, its own swings, and counting noise.
    sqrt(0.01 + power({{ ebb.log_ratio('half_year_high', 'half_year_low') }} / 3, 2) + 1 / (1 + half_year_mau)) as forecast_scale
from standings
{%- if ebb.has_input('cancellations') %}
inner join figures using (network_id, score_index)
{%- endif %}
