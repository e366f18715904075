{# The pieces of a written time, as regular expressions. #}
{% macro time_patterns() %}
    {% set clock = '([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-6][0-9]([.,][0-9]+)?)?' %}
    {{ return({
        'clock': clock,
        'local_clock': '(,?[ Tt]+' ~ clock ~ '( ?[AaPp][Mm])?)?',
        'year_last': '[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{4}',
    }) }}
{% endmacro %}


{# The day in ebb_time_zone. A time without an offset is already in that zone, so its day is the one written. #}
{% macro read_day(column, format) -%}
    {%- if column.kind == 'instant' -%}
        {{ ebb.day_of_instant(column.sql) }}
    {%- elif column.kind == 'clock' -%}
        cast({{ column.sql }} as date)
    {%- elif format and '%' in format -%}
        {%- set text = ebb.read_id(column) -%}
        coalesce({{ ebb.day_of_pattern(text, [format]) }}, {{ ebb.day_of_pattern(ebb.without_clock(text), [format]) }})
    {%- elif column.kind in ('integer', 'float', 'decimal') -%}
        {{ ebb.day_of_number(ebb.to_double(column.sql), format) }}
    {%- else -%}
        {{ ebb.day_of_text(ebb.to_text(column.sql), format) }}
    {%- endif -%}
{%- endmacro %}


{# Undeclared, a number's size gives its unit: 1e11 is the year 5138 in seconds, and 1973 in milliseconds. #}
{% macro day_of_number(number, format) -%}
    {%- if format == 'spreadsheet' -%}
        case when {{ number }} between 61 and 2958465 then {{ ebb.add_days("date '1899-12-30'", 'cast(floor(' ~ number ~ ') as integer)') }} end
    {%- else -%}
        {%- set by_size -%}
            case when {{ number }} < 1e11 then 1 when {{ number }} < 1e14 then 1e3 when {{ number }} < 1e17 then 1e6 else 1e9 end
        {%- endset -%}
        {{ ebb.day_of_epoch(number ~ ' / ' ~ {'epoch_seconds': 1, 'epoch_milliseconds': 1000}.get(format, by_size)) }}
    {%- endif -%}
{%- endmacro %}


{# Text comes tidy, and its commonest forms come first: replacing by a regular expression takes ten times as long as they do. #}
{% macro day_of_text(text, format) -%}
    {%- set patterns = ebb.time_patterns() -%}
    {%- set with_offset = '[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}[ Tt]' ~ patterns.clock ~ ' ?([Zz]|UTC|GMT|[-+][0-9]{2}(:?[0-9]{2})?)' -%}
    {%- set dashed = ebb.rewritten(ebb.without_clock(text), '[-/., ]+', '-') -%}
    {%- set numerals = "split_part(replace(replace(replace(replace(lower(" ~ text ~ "), '/', '-'), '.', '-'), ',', ' '), 't', ' '), ' ', 1)" -%}
    {%- set day_first, month_first = ebb.day_of_pattern(numerals, ['%d-%m-%Y']), ebb.day_of_pattern(numerals, ['%m-%d-%Y']) -%}
    {%- set either = 'case when ' ~ day_first ~ ' != ' ~ month_first ~ ' then null else coalesce(' ~ day_first ~ ', ' ~ month_first ~ ') end' -%}
    case
        when {{ text }} like '____-__-_____:__:__' or {{ text }} like '____-__-__' then cast({{ ebb.try_time(text, 'timestamp') }} as date)
        when {{ ebb.matches(text, '[0-9]{4}-[0-9]{2}-[0-9]{2}[ T][0-9:.]+(Z|[-+][0-9]{2}(:[0-9]{2})?)') }}
            then {{ ebb.day_of_instant(ebb.try_time(text, 'timestamptz')) }}
        when {{ ebb.matches(text, patterns.year_last ~ patterns.local_clock) }}
            then {{ {'day_first': day_first, 'month_first': month_first}.get(format, either) }}
        when {{ ebb.matches(text, '[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}' ~ patterns.local_clock) }} then {{ ebb.day_of_pattern(numerals, ['%Y-%m-%d']) }}
        when {{ ebb.matches(text, '[0-9]+([.,][0-9]+)?([eE][+]?[0-9]+)?') }} and {{ text }} not like '%E+%'
            then {{ ebb.day_of_number(ebb.try_number('replace(' ~ text ~ ", ',', '.')", ebb.type_double()), format) }}
        when {{ ebb.matches(text, with_offset) }} then {{ ebb.day_of_instant(ebb.try_time(
            ebb.rewritten(ebb.rewritten('upper(replace(' ~ text ~ ", ',', '.'))", ' ?(UTC|GMT|Z)$', '+00'), ' ([-+])', '\\1'), 'timestamptz'
        )) }}
        when {{ ebb.matches(text, '[0-9]{4}[-/.].*') }} then {{ ebb.day_of_pattern(dashed, ['%Y-%m-%d']) }}
        when {{ ebb.matches(text, '[A-Za-z]{3},? .* [-+][0-9]{4}( [0-9]{4})?') }}
            then {{ ebb.day_of_pattern(text, ['%a, %d %b %Y %H:%M:%S %z', '%a %b %d %H:%M:%S %z %Y']) }}
        when {{ ebb.matches(text, '.*[0-9]{4}' ~ patterns.local_clock) }}
            then {{ ebb.day_of_pattern(dashed, ['%d-%b-%Y', '%d-%B-%Y', '%b-%d-%Y', '%B-%d-%Y']) }}
    end
{%- endmacro %}


{% macro without_clock(text) -%}
    {{ ebb.rewritten(text, ebb.time_patterns().local_clock[:-1] ~ '$', '') }}
{%- endmacro %}


{# Of a time that could not be read: whether it is a date in some order of day, month and year. #}
{% macro is_ambiguous_date(given) -%}
    {%- set patterns = ebb.time_patterns() -%}
    {%- set text = ebb.tidy_text(ebb.to_text(given)) -%}
    (
        {{ ebb.matches(text, '(' ~ patterns.year_last ~ '|[0-9]{1,2}[-/.][0-9]{1,2}[-/.][0-9]{2})' ~ patterns.local_clock) }}
        and {{ ebb.day_of_pattern(ebb.rewritten(ebb.without_clock(text), '[/.]', '-'), ['%d-%m-%Y', '%m-%d-%Y', '%y-%m-%d']) }} is not null
    )
{%- endmacro %}
