-- One row per network, feature and score month: engagement now, and after the chain has run on.
{{ config(enabled=ebb.scores_networks()) }}

{%- set steps = ebb.setting('projection_steps') %}

with chains as (

    select
        *,
        {{ ebb.engagement_score('share') }} as current_score
    from {{ ref('feature_chains') }}

),

feature_totals as (

    select network_id, score_index, {{ ebb.total('mau') }} as feature_mau
    from {{ ref('feature_windows') }}
    group by network_id, score_index

),

{{ ebb.power_iteration('chains', steps, carried=[
    'network_id', 'feature', 'score_index', 'mau', 'current_score', 'creator_value', 'replier_value', 'reactor_value'
]) }},

projected as (

    select
        *,
        {{ ebb.engagement_score('projected') }} as projected_score
    from step_{{ steps }}

)

select
    projected.network_id,
    projected.feature,
    networks.score_month,
    projected.mau,
    {{ ebb.ratio('projected.mau', 'feature_totals.feature_mau') }} as weight,
    projected.current_score,
    projected.projected_score,
    case
        when {{ ebb.has_ratio('networks.status') }}
            then {{ ebb.health_ratio('projected.current_score', 'projected.projected_score') }}
    end as health_ratio,
    {%- for state in ebb.states() %}
    projected.{{ state }}_projected as projected_{{ state }}_share,
    {%- endfor %}
    trends.trend,
    trends.earlier_mau
from projected
inner join feature_totals
    on projected.network_id = feature_totals.network_id and projected.score_index = feature_totals.score_index
inner join {{ ref('network_windows') }} as networks
    on projected.network_id = networks.network_id and projected.score_index = networks.score_index
left join (select * from {{ ref('mau_trends') }} where feature != '') as trends
    on projected.network_id = trends.network_id and projected.feature = trends.feature and projected.score_index = trends.score_index
