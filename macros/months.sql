{# Inside the project a month is an index, year * 12 + month - 1, so that month arithmetic is subtraction on every engine. #}

{% macro month_index(day) %}{{ return(adapter.dispatch('month_index', 'ebb')(day)) }}{% endmacro %}

{% macro default__month_index(day) -%}
    cast(extract(year from {{ day }}) * 12 + extract(month from {{ day }}) - 1 as integer)
{%- endmacro %}


{% macro month_date(index) -%}
    make_date(cast(floor(({{ index }}) / 12.0) as integer), cast(({{ index }}) % 12 + 1 as integer), 1)
{%- endmacro %}


{% macro add_days(day, days) -%}
    cast({{ dbt.dateadd('day', days, day) }} as date)
{%- endmacro %}


{# A month's index as text, such as 2024-01. #}
{% macro month_name(index) -%}
    left({{ ebb.to_text(ebb.month_date(index)) }}, 7)
{%- endmacro %}
