{# PostgreSQL's versions of the macros that differ by engine. Those that read inputs are in ../inputs/engines/. #}

{# Text compares by code point, as on the other engines, whatever the collation of the database or of an input's column. #}
{% macro postgres__to_text(value) -%}
    (cast({{ value }} as text) collate "C")
{%- endmacro %}


{# The date `infinity` is in no month, and casting its year would be an error. #}
{% macro postgres__month_index(day) -%}
    case when isfinite({{ day }}) then {{ ebb.default__month_index(day) }} end
{%- endmacro %}


{# The planner would otherwise paste a column's expression into every place that uses the column. #}
{% macro postgres__computed_once() %}offset 0{% endmacro %}


{# Compiling ebb's long expressions to machine code takes longer than it saves. #}
{% macro postgres__prepare_engine() %}set local jit = off{% endmacro %}


{# The next model is planned before autovacuum has seen this one. #}
{% macro postgres__gather_statistics() %}
    {% if model.config.materialized != 'view' %}analyze {{ this }}{% endif %}
{% endmacro %}
