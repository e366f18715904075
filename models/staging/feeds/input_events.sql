-- One row per network, feature, user and month that this run reads. It is never stored, because it holds user ids.
-- As a CTE that is used twice, the engine would copy all of it.
{{ config(enabled=ebb.scores_networks(), materialized='scratch', meta={'is_view': true}) }}
-- depends_on: {{ ref('feed_ledger') }}

{%- set merges = ebb.ids_merge(ebb.event_roles().values()) %}

select
    network_id,
    feature,
    user_id,
    month_index,
    {%- for name in ebb.event_measures() %}
    {{ ebb.total(name) if merges else name }} as {{ name }},
    {%- endfor %}
    {%- if ebb.scores_members() %}
    {{ 'max(user_name)' if merges else 'user_name' }} as user_name,
    {%- endif %}
    {{ 'bit_or(day_bits)' if merges else 'day_bits' }} as day_bits
from {{ ref('checked_events') }}
where finding is null
{{ 'group by network_id, feature, user_id, month_index' if merges }}
