{# SQL for a sentence: each {} in the wording stands for the next of the SQL `values`. #}
{% macro sentence(wording, values=[]) -%}
    {%- for words in wording.split('{}') %}
        {{- ' || ' ~ ebb.to_text(values[loop.index0 - 1]) ~ ' || ' if not loop.first }}{{ ebb.quoted(words) }}
    {%- endfor %}
{%- endmacro %}


{# A half rounds up on every engine, though exp() and ln() may leave it a hair short. #}
{% macro whole(value) -%}
    cast(floor({{ value }} + 0.500000001) as bigint)
{%- endmacro %}


{% macro percent(share) -%}
    {{ ebb.whole('100 * (' ~ share ~ ')') }}
{%- endmacro %}
