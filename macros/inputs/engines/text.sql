{# What reading text needs of each engine. Bad text gives null, never an error. #}

{# Whether the whole text fits a regular expression. #}
{% macro matches(text, pattern) -%}
    {%- if target.type == 'duckdb' -%}
        regexp_full_match({{ text }}, {{ ebb.quoted(pattern) }})
    {%- elif target.type == 'postgres' -%}
        ({{ text }} ~ {{ ebb.quoted('^(?:' ~ pattern ~ ')$') }})
    {%- else -%}
        regexp_like({{ text }}, {{ ebb.quoted('\\A(?:' ~ pattern ~ ')\\z') }})
    {%- endif -%}
{%- endmacro %}


{# The text with every match replaced. \1 stands for the first group. #}
{% macro rewritten(text, pattern, replacement) -%}
    {%- set replacement, flags = (replacement.replace('\\', '$'), '') if target.type == 'ebbspark' else (replacement, ", 'g'") -%}
    regexp_replace({{ text }}, {{ ebb.quoted(pattern) }}, {{ ebb.quoted(replacement) }}{{ flags }})
{%- endmacro %}


{# The text in Unicode's composed form, for which Spark has only ICU, and null if it is all padding. That is dropped:
   spaces, tabs, line ends, no-break and zero-width spaces, byte-order marks and NULs. #}
{% macro tidy_text(text) -%}
    {%- if target.type == 'duckdb' -%}
        nullif(nfc_normalize(trim(replace({{ text }}, chr(160), ' '), ' ' || chr(9) || chr(10) || chr(13) || chr(8203) || chr(65279) || chr(0))), '')
    {%- elif target.type == 'postgres' -%}
        nullif(normalize(btrim(replace({{ text }}, chr(160), ' '), E' \t\n\r\u200b\ufeff'), nfc), '')
    {%- else -%}
        try_reflect('com.ibm.icu.text.Normalizer', 'compose', nullif(btrim(replace({{ text }}, '\u00a0', ' '), ' \t\n\r\u200b\ufeff\u0000'), ''), false)
    {%- endif -%}
{%- endmacro %}


{# A quick test that is true only where tidy_text() would change nothing. As many bytes as characters means ASCII. #}
{% macro is_tidy(text) -%}
    {%- if target.type == 'duckdb' -%}
        {#- Latin, Cyrillic, kana and Han letters that never compose. One slice is cheaper than a suffix() for each kind of padding. -#}
        {%- set letters = '[ -~\\x{a1}-\\x{2ff}\\x{400}-\\x{482}\\x{3041}-\\x{3096}\\x{30a1}-\\x{30fc}\\x{4e00}-\\x{9fff}]*' -%}
        ({{ text }} >= '!' and {{ text }}[-1] >= '!' and (strlen({{ text }}) = length({{ text }}) or {{ ebb.matches(text, letters) }}))
    {%- else -%}
        (octet_length({{ text }}) = length({{ text }}) and ascii({{ text }}) > 32 and ascii(right({{ text }}, 1)) > 32)
    {%- endif -%}
{%- endmacro %}


{# A mapping's value for the text. Keys are in lower case. #}
{% macro look_up(text, mapping) -%}
    {%- if target.type == 'duckdb' -%}
        {#- A long IN list would become a join that every row pays for, even in a branch that few rows take. -#}
        (map { {%- for key, value in mapping.items() %}{{ ebb.quoted(key) }}: {{ ebb.quoted(value) }}{{ ', ' if not loop.last }}{% endfor -%} })[{{ text }}]
    {%- elif target.type == 'postgres' -%}
        {#- The caller's lower() leaves letters beyond ASCII alone, since ebb's text has the C collation. -#}
        {{ ebb.to_text('cast(' ~ ebb.quoted(tojson(mapping)) ~ ' as jsonb) ->> lower(' ~ text ~ ' collate "default")') }}
    {%- else -%}
        try_element_at(map({% for key, value in mapping.items() %}{{ ebb.quoted(key) }}, {{ ebb.quoted(value) }}{{ ', ' if not loop.last }}{% endfor %}), {{ text }})
    {%- endif -%}
{%- endmacro %}


{# Text as a double, or a number as a decimal. PostgreSQL 15 has no cast that forgives, so only castable values reach its own. #}
{% macro try_number(value, type) -%}
    {%- if target.type != 'postgres' -%}
        try_cast({{ value }} as {{ type }})
    {%- elif type == ebb.type_double() -%}
        {#- These lengths keep clear of overflow and underflow, which are errors. -#}
        case when {{ ebb.matches(value, '[-+]?([0-9]{1,99}([.][0-9]{0,99})?|[.][0-9]{1,99})([eE][-+]?0*[0-9]{1,2})?') }} then {{ ebb.to_double(value) }} end
    {%- else -%}
        {#- Cast directly, a float would keep only 15 digits. -#}
        case when abs({{ value }}) < 1e38 then cast({{ ebb.to_text(value) }} as {{ type }}) end
    {%- endif -%}
{%- endmacro %}
