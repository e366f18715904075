-- One row per input and finding, the fatal ones included. The hook stops the run for those, before any public table is replaced.
{{ config(post_hook="{{ ebb.check_inputs(this) }}") }}

select * from {{ ref('row_findings') }}
{%- if ebb.scores_networks() or ebb.scores_subscribers() %}
union all
select * from {{ ref('month_findings') }}
{%- endif %}
union all
select * from {{ ref('id_findings') }}
