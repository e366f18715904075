{# DuckDB's versions of the macros in engine.sql. dbt needs a default for each, and these are it. #}

{% macro default__matches(text, pattern) -%}
    regexp_full_match({{ text }}, {{ ebb.quoted(pattern) }})
{%- endmacro %}


{% macro default__rewritten(text, pattern, replacement) -%}
    regexp_replace({{ text }}, {{ ebb.quoted(pattern) }}, {{ ebb.quoted(replacement) }}, 'g')
{%- endmacro %}


{# The padding is spaces, tabs, line ends, no-break and zero-width spaces, byte-order marks and NULs. #}
{% macro default__tidy_text(text) -%}
    nullif(nfc_normalize(trim(replace({{ text }}, chr(160), ' '), ' ' || {% for code in [9, 10, 13, 8203, 65279, 0] %}chr({{ code }}){{ ' || ' if not loop.last }}{% endfor %})), '')
{%- endmacro %}


{# As many bytes as characters means ASCII. The other letters are Latin, Cyrillic, kana and Han ones that never compose.
   One slice is cheaper than a suffix() for each kind of padding. #}
{% macro default__is_tidy(text) -%}
    (
        {{ text }} >= '!' and {{ text }}[-1] >= '!' and (
            strlen({{ text }}) = length({{ text }})
            or {{ ebb.matches(text, '[ -~\\x{a1}-\\x{2ff}\\x{400}-\\x{482}\\x{3041}-\\x{3096}\\x{30a1}-\\x{30fc}\\x{4e00}-\\x{9fff}]*') }}
        )
    )
{%- endmacro %}


{# A long IN list would become a join that every row pays for, even in a branch that few rows take. #}
{% macro default__look_up(text, mapping) -%}
    (map { {%- for key, value in mapping.items() %}{{ ebb.quoted(key) }}: {{ ebb.quoted(value) }}{{ ', ' if not loop.last }}{% endfor -%} })[{{ text }}]
{%- endmacro %}


{% macro default__try_cast(value, type) -%}
    try_cast({{ value }} as {{ type }})
{%- endmacro %}


{% macro default__day_of_pattern(text, patterns) -%}
    {%- set time -%}
        try_strptime({{ text }}, [{% for pattern in patterns %}{{ ebb.quoted(pattern) }}{{ ', ' if not loop.last }}{% endfor %}])
    {%- endset -%}
    {{ ebb.day_of_instant(time) if '%z' in patterns[0] else 'cast(' ~ time ~ ' as date)' }}
{%- endmacro %}


{# UTC needs no calendar, which makes it twenty times as fast. #}
{% macro default__day_of_instant(instant) -%}
    {%- if ebb.setting('time_zone') == 'UTC' -%}
        cast(make_timestamp(epoch_us({{ instant }})) as date)
    {%- else -%}
        cast(timezone({{ ebb.quoted(ebb.setting('time_zone')) }}, {{ instant }}) as date)
    {%- endif -%}
{%- endmacro %}


{% macro default__day_of_epoch(seconds) -%}
    {{ ebb.day_of_instant('try(to_timestamp(floor(' ~ seconds ~ ')))') }}
{%- endmacro %}


{% macro default__column_types(relation) %}
    {% set described = run_query('describe select * from ' ~ relation) %}
    {{ return(zip(described.columns[0].values(), described.columns[1].values()) | list) }}
{% endmacro %}


{# In a name with two parts, the first is a schema or an attached database. #}
{% macro default__relation_exists(relation) %}
    {% set query %}
        select count(*) from information_schema.tables
        where lower({{ ebb.quoted(relation.replace('"', '')) }}) in (
            lower(concat_ws('.', table_catalog, table_schema, table_name)),
            lower(concat_ws('.', table_catalog, table_name)),
            case when table_catalog = current_database() then lower(concat_ws('.', table_schema, table_name)) end
        )
    {% endset %}
    {{ return(ebb.first_row(query)[0] > 0) }}
{% endmacro %}
