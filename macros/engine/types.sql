{# dbt.type_float() is four bytes wide on DuckDB and Spark. #}
{% macro type_double() %}{{ return('double precision' if target.type == 'postgres' else 'double') }}{% endmacro %}


{% macro to_double(value) -%}
    cast({{ value }} as {{ ebb.type_double() }})
{%- endmacro %}


{% macro to_text(value) %}{{ return(adapter.dispatch('to_text', 'ebb')(value)) }}{% endmacro %}

{% macro default__to_text(value) -%}
    cast({{ value }} as {{ dbt.type_string() }})
{%- endmacro %}


{# Any text as a SQL literal. dbt.string_literal() does not escape. #}
{% macro quoted(text) %}{{ return(adapter.dispatch('quoted', 'ebb')(text | string)) }}{% endmacro %}

{% macro default__quoted(text) %}{{ return("'" ~ text.replace("'", "''") ~ "'") }}{% endmacro %}

{% macro spark__quoted(text) %}{{ return("'" ~ text.replace('\\', '\\\\').replace("'", "\\'") ~ "'") }}{% endmacro %}


{# A hash for noticing change, and never for telling ids apart. It may differ between engines and their versions. #}
{% macro quick_hash(columns) %}{{ return(adapter.dispatch('quick_hash', 'ebb')(columns | join(', '))) }}{% endmacro %}

{% macro default__quick_hash(columns) %}{{ return('hash(' ~ columns ~ ')') }}{% endmacro %}

{% macro postgres__quick_hash(columns) %}{{ return('hashtext(concat(' ~ columns ~ '))') }}{% endmacro %}
