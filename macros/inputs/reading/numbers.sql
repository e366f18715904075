{# The numbers that are written with a decimal mark, point or comma. Some, such as 1,234, fit both. #}
{% macro number_pattern(mark) %}
    {% set sign, separator = (',', '.') if mark == 'comma' else ('[.]', ',') %}
    {% set whole = '([0-9]*|[1-9][0-9]{0,2}([' ~ separator ~ " '\u00a0\u202f][0-9]{3})+)" %}
    {{ return('[-+]?' ~ whole ~ '(' ~ sign ~ '[0-9]*)?([eE][-+]?[0-9]+)?') }}
{% endmacro %}


{# A finite double. Text comes tidy. A duration may also be written h:mm:ss. #}
{% macro read_number(column, mark, is_duration) -%}
    {%- if column.kind in ('integer', 'decimal') -%}
        {{ ebb.to_double(column.sql) }}
    {%- elif column.kind == 'float' -%}
        case when abs({{ column.sql }}) < 1e15 then {{ ebb.to_double(column.sql) }} end
    {%- else -%}
        {%- set text = ebb.to_text(column.sql) -%}
        {%- set digits = ebb.rewritten(text, '[^-+0-9eE' ~ (',' if mark == 'comma' else '.') ~ ']', '') -%}
        {%- set number = ebb.try_number('replace(' ~ digits ~ ", ',', '.')", ebb.type_double()) -%}
        case
            when {{ text }} is null then null
            when {{ ebb.matches(text, '-?[0-9]{1,15}') }} then {{ ebb.to_double(text) }}
            when {{ ebb.matches(text, '-?[0-9]{1,14}' ~ {'point': '[.]', 'comma': ','}[mark] ~ '[0-9]{1,20}') if mark else 'false' }}
                then {{ ebb.to_double('replace(' ~ text ~ ", ',', '.')") }}
            when {{ ebb.matches(text, ebb.number_pattern(mark)) }}{{ ' and ' ~ ebb.matches(text, '[^.,]*') if not mark }}
                then case when abs({{ number }}) < 1e15 then {{ number }} end
            {%- if is_duration %}
            when {{ ebb.matches(text, '[0-9]{1,4}:[0-5][0-9]:[0-5][0-9]([.][0-9]+)?') }} then
                {%- for seconds in [3600, 60, 1] %}
                {{ '+ ' if not loop.first }}{{ seconds }} * {{ ebb.to_double('split_part(' ~ text ~ ", ':', " ~ loop.index ~ ')') }}
                {%- endfor %}
            {%- endif %}
        end
    {%- endif -%}
{%- endmacro %}


{# Of a value that could not be read: whether it is a number under some decimal mark. #}
{% macro is_ambiguous_number(given) -%}
    {%- set text = ebb.tidy_text(ebb.to_text(given)) -%}
    ({{ ebb.matches(text, ebb.number_pattern('point') ~ '|' ~ ebb.number_pattern('comma')) }} and {{ ebb.matches(text, '[^eE]*[0-9][.,][0-9]+') }})
{%- endmacro %}
