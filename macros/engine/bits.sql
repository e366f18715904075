{# A set of days of one month is an integer, with bit d - 1 for day d. #}
{% macro day_bit(day) -%}
    (1 << (cast(extract(day from {{ day }}) as integer) - 1))
{%- endmacro %}


{% macro last_day_in(bits) -%}
    cast(floor(ln(nullif({{ bits }}, 0) + {{ ebb.to_double(0.5) }}) / ln({{ ebb.to_double(2) }})) + 1 as integer)
{%- endmacro %}


{% macro first_day_in(bits) -%}
    {{ ebb.last_day_in('(' ~ bits ~ ' & (0 - ' ~ bits ~ '))') }}
{%- endmacro %}


{% macro days_in(bits) -%}
    cast(bit_count({{ 'cast(' ~ bits ~ ' as bit(32))' if target.type == 'postgres' else bits }}) as integer)
{%- endmacro %}
