-- One row per subscriber and attribute: its text, and that text as a number or as a day where it is one.
{{ config(enabled=ebb.scores_subscribers()) }}
-- depends_on: {{ ref('input_quality') }}

select id as subscriber_id, input as attribute, name as label, value as number, day from {{ ref('listed') }} where 1 = 0
{%- for name in ebb.setting('subscriber_attributes') or [] %}
{%- set own = 'attribute_' ~ loop.index %}
union all
select id, {{ ebb.quoted(name) }}, max({{ own }}), max({{ own }}_number), max(case when {{ own }}_number is null then {{ own }}_day end)
from {{ ref('listed') }}
where input = 'subscribers' and coalesce(finding = 'repeat', true)
group by id
{%- endfor %}
