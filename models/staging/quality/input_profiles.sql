-- One row per input, month and finding, over all the profiles.
{{ config(materialized='ephemeral') }}

{%- set columns = 'month_index, finding, is_used, row_count, first_day, last_day, example, other_example' %}

select input, {{ columns }} from {{ ref('list_profile') }}
{%- if ebb.scores_networks() %}
union all
select 'events' as input, {{ columns }} from {{ ref('event_profile') }}
{%- endif %}
{%- if ebb.scores_subscribers() %}
union all
select 'calls' as input, {{ columns }} from {{ ref('call_profile') }}
{%- endif %}
