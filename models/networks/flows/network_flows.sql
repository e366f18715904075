-- One row per network, feature and month: how many held each role, where they came from, and what they did.
-- Every window follows from these counts, so no user id is stored. An empty feature stands for the whole network.
{{ config(enabled=ebb.scores_networks(), materialized='stored', post_hook="{{ ebb.record_count(ref('stored_counts')) }}") }}
{% do ebb.check_scratch(ref('activity_counts')) %}

{%- set counts = ebb.member_measures(ebb.setting('lookback_months')) | list + ['mau'] %}
{%- set activities = ebb.activity_measures() | list + ['events', 'day_bits'] %}

select * from (
    select
        networks.id as network_id,
        features.id as feature,
        members.month_index,
        {%- for name in counts %}
        members.{{ name }},
        {%- endfor %}
        {%- for name in activities %}
        coalesce(activity.{{ name }}, 0) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('member_counts') }} as members
    left join (select * from {{ ref('flow_numbers') }} where role = 'network') as networks on members.network_number = networks.number
    left join (select * from {{ ref('flow_numbers') }} where role = 'feature') as features on members.feature_number = features.number
    left join {{ ref('activity_counts') }} as activity
        on networks.id = activity.network_id and features.id = activity.feature and members.month_index = activity.month_index
    -- Windows are summed three times as fast when each feature's months lie together.
    order by members.network_number, members.feature_number
) as counted
{{ ebb.and_kept_rows(['network_id', 'feature', 'month_index'] + counts + activities, 'month_index < ' ~ ebb.planned('events', 'first_index')) }}
