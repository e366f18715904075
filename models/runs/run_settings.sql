-- One row: every scalar setting of this run, checked. Python models read their settings from it.
{{ config(pre_hook="{{ ebb.check_database(ref('runs')) }}") }}
-- depends_on: {{ ref('run_outputs') }}
{% do ebb.check_settings() %}
{% do ebb.mention_missing_python() %}

{%- set types = {'integer': 'integer', 'number': ebb.type_double(), 'boolean': 'boolean', 'date': 'date'} %}

select
    {%- for name, rule in ebb.known_settings().items() if rule.type in types or rule.type in ('choice', 'named_numbers', 'region', 'time_zone') %}
    {%- set value = ebb.setting(name) %}
    cast({{ 'null' if value is none else ebb.quoted(value) }} as {{ types.get(rule.type, dbt.type_string()) }}) as {{ name }},
    {%- endfor %}
    {{ ebb.is_demo() | lower }} as is_synthetic
