-- member_bits with their ids as ebb reads them, and numbers for networks and features. It is never stored.
-- Every row has a match. The joins are outer so that no planner puts them in another order.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}

{%- set merges = ebb.ids_merge(ebb.event_roles().values()) %}

select
    networks.number as network_number,
    features.number as feature_number,
    members.user_id,
    {%- for name in ebb.member_histories() %}
    {{ 'bit_or(' ~ name ~ ')' if merges else name }} as {{ name }},
    {%- endfor %}
    members.block
from ({{ ebb.with_ids(ref('member_bits'), ebb.event_roles()) }}) as members
{%- for table, column, role in [('networks', 'network_id', 'network'), ('features', 'feature', 'feature')] %}
left join (select * from {{ ref('flow_numbers') }} where role = '{{ role }}') as {{ table }} on members.{{ column }} = {{ table }}.id
{%- endfor %}
where members.finding is null
{{ 'group by networks.number, features.number, members.user_id, members.block' if merges }}
