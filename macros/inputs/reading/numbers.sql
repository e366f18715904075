{# The numbers that are written with each decimal mark. Some, such as 1,234, fit both. #}
{% macro number_patterns() %}
    {% set patterns = {} %}
    {% for name, mark, separator in [('point', '[.]', ','), ('comma', ',', '.')] %}
        {% set whole = '([0-9]*|[1-9][0-9]{0,2}([' ~ separator ~ " '\u00a0\u202f][0-9]{3})+)" %}
        {% do patterns.update({name: '[-+]?' ~ whole ~ '(' ~ mark ~ '[0-9]*)?([eE][-+]?[0-9]+)?'}) %}
    {% endfor %}
    {{ return(patterns) }}
{% endmacro %}


{# A finite double. A duration may also be written h:mm:ss. #}
{% macro read_number(column, mark, is_duration) -%}
    {%- set double = ebb.type_double() -%}
    {%- if column.kind in ('integer', 'decimal') -%}
        {{ ebb.to_double(column.sql) }}
    {%- elif column.kind == 'float' -%}
        case when abs({{ column.sql }}) < 1e15 then {{ ebb.to_double(column.sql) }} end
    {%- else -%}
        {%- set given = ebb.to_text(column.sql) -%}
        {%- set text = ebb.tidy_text(given) -%}
        {%- set patterns = ebb.number_patterns() -%}
        {%- set digits = ebb.rewritten(text, '[^-+0-9eE' ~ (',' if mark == 'comma' else '.') ~ ']', '') -%}
        {%- set number = ebb.try_cast('replace(' ~ digits ~ ", ',', '.')", double) -%}
        case
            when {{ given }} is null then null
            when {{ ebb.matches(given, '-?[0-9]{1,15}') }} then {{ ebb.to_double(given) }}
            when {{ ebb.matches(text, patterns[mark or 'point']) }}{{ ' and ' ~ ebb.matches(text, '[^.,]*') if not mark }}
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
    ({{ ebb.matches(text, ebb.number_patterns().values() | join('|')) }} and {{ ebb.matches(text, '[^eE]*[0-9][.,][0-9]+') }})
{%- endmacro %}
