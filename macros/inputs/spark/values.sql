{# Spark's versions of the macros in ../engine.sql. #}

{% macro spark__matches(text, pattern) -%}
    regexp_like({{ text }}, {{ ebb.quoted('\\A(?:' ~ pattern ~ ')\\z') }})
{%- endmacro %}


{% macro spark__rewritten(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ ebb.quoted(pattern) }}, {{ ebb.quoted(modules.re.sub('\\\\([0-9])', '$\\1', replacement)) }})
{%- endmacro %}


{# Spark has no function for Unicode's composed form, but it ships ICU. #}
{% macro spark__tidy_text(text) -%}
    try_reflect(
        'com.ibm.icu.text.Normalizer', 'compose',
        nullif(btrim(replace({{ text }}, '\u00a0', ' '), ' \t\n\r\u200b\ufeff\u0000'), ''), false
    )
{%- endmacro %}


{% macro spark__is_tidy(text) -%}
    (octet_length({{ text }}) = length({{ text }}) and ascii({{ text }}) > 32 and ascii(right({{ text }}, 1)) > 32)
{%- endmacro %}


{% macro spark__look_up(text, mapping) -%}
    try_element_at(map({% for key, value in mapping.items() %}{{ ebb.quoted(key) }}, {{ ebb.quoted(value) }}{{ ', ' if not loop.last }}{% endfor %}), {{ text }})
{%- endmacro %}


{# Spark's timestamp is an instant, and the session's zone is UTC. It needs dashes, and seconds before an offset, and has no 24:00. #}
{% macro spark__try_cast(value, type) -%}
    {%- if type == 'timestamptz' -%}
        {%- set dashed = ebb.rewritten(value, '/([0-9]+)/', '-\\1-') -%}
        try_cast({{ ebb.rewritten(dashed, '([ T][0-9]+:[0-9]+)([-+Z])', '\\1:00\\2') }} as timestamp)
    {%- elif type == 'timestamp' -%}
        coalesce(
            try_cast({{ value }} as timestamp),
            try_cast({{ ebb.rewritten(value, '[ T]24:00:00$', '') }} as timestamp) + interval 1 day
        )
    {%- else -%}
        try_cast({{ value }} as {{ type }})
    {%- endif -%}
{%- endmacro %}


{% macro spark__day_of_pattern(text, patterns) -%}
    coalesce({% for pattern in patterns %}{{ ebb.spark_day(text, pattern) }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}


{# Spark cannot parse a weekday, which adds nothing. Its two-digit years end in 2099, and strptime's in 2068. #}
{% macro spark_day(text, pattern) -%}
    {%- set text = ebb.rewritten(text, '(?i)(mon|tue|wed|thu|fri|sat|sun)[a-z]*', '') if '%a' in pattern | lower else text -%}
    {%- set time = 'try_to_timestamp(' ~ text ~ ', ' ~ ebb.quoted(adapter.java_time_pattern(pattern)) ~ ')' -%}
    {%- set day = ebb.day_of_instant(time) if '%z' in pattern else 'cast(' ~ time ~ ' as date)' -%}
    {{ 'add_months(' ~ day ~ ', if(year(' ~ day ~ ') > 2068, -1200, 0))' if '%y' in pattern else day }}
{%- endmacro %}


{% macro spark__day_of_instant(instant) -%}
    cast(from_utc_timestamp({{ instant }}, {{ ebb.quoted(ebb.setting('time_zone')) }}) as date)
{%- endmacro %}


{# Further from 1970 than this, microseconds overflow. #}
{% macro spark__day_of_epoch(seconds) -%}
    {{ ebb.day_of_instant('timestamp_seconds(case when abs(' ~ seconds ~ ') < 9e12 then floor(' ~ seconds ~ ') end)') }}
{%- endmacro %}
