{# Every reader gives SQL for a column's value, with a short path for common values and null for one it cannot read. #}

{% macro read_label(column) -%}
    {%- set text = ebb.to_text(column.sql) -%}
    case when {{ ebb.is_tidy(text) }} then {{ text }} when {{ text }} is not null then {{ ebb.tidy_text(text) }} end
{%- endmacro %}


{# 12, "12", " 12 " and the 12.0 that a data frame makes of it are one id. 012 and +12 are others. #}
{% macro read_id(column) -%}
    {%- set text = ebb.to_text(column.sql) -%}
    {%- if column.kind == 'integer' -%}
        {{ text }}
    {%- elif column.kind in ('float', 'decimal') -%}
        coalesce(
            case when {{ column.sql }} = floor({{ column.sql }}) then {{ ebb.to_text(ebb.try_number(column.sql, 'decimal(38, 0)')) }} end,
            nullif(lower({{ text }}), 'nan')
        )
    {%- else -%}
        case
            when {{ ebb.is_tidy(text) }} and {{ text }} not like '%.0' then {{ text }}
            else {{ ebb.rewritten(ebb.tidy_text(text), '^([0-9]+)\\.0$', '\\1') }}
        end
    {%- endif -%}
{%- endmacro %}


{# Whether an id has lost digits, which would merge different people: in a spreadsheet's 4.47E+11, or in a float past 2^53. #}
{% macro is_damaged_id(column, given) -%}
    {%- if column.kind == 'float' -%}
        abs({{ given }}) > 9007199254740992
    {%- else -%}
        {%- set text = ebb.to_text(given) -%}
        case when {{ text }} like '%E+%' then {{ ebb.matches(text, ' *[0-9]([.,][0-9]+)?E\\+[0-9]+ *') }} end
    {%- endif -%}
{%- endmacro %}


{# A word's meaning, in any letter case and with spaces or hyphens for underscores. #}
{% macro read_word(column, vocabulary, common) -%}
    {%- set text = ebb.to_text(column.sql) -%}
    case
        when {{ text }} is null then null
        {%- for word in common if ebb.word_key(word) in vocabulary %}
        when {{ text }} = {{ ebb.quoted(word) }} then '{{ vocabulary[ebb.word_key(word)] }}'
        {%- endfor %}
        else {{ ebb.look_up("replace(replace(lower(" ~ ebb.read_id(column) ~ "), ' ', '_'), '-', '_')", vocabulary) }}
    end
{%- endmacro %}


{% macro word_key(word) %}
    {{ return(word | string | trim | lower | replace(' ', '_') | replace('-', '_')) }}
{% endmacro %}


{# From each spelling to its meaning. The user's words come last, so they override ebb's. #}
{% macro vocabulary(input, name) %}
    {% set meanings, vocabulary = ebb.definitions().get('words', {}).get(name, {}), {} %}
    {% for meaning, spellings in meanings.items() %}
        {% do vocabulary.update(dict.fromkeys([meaning] + spellings.split(), meaning)) %}
    {% endfor %}
    {% for word, meaning in ((name != 'is_target' and ebb.setting(input ~ '_values')) or {}).items() %}
        {% do vocabulary.update({ebb.word_key(word): meaning} if meaning in meanings or (meaning == 'ignore' and name != 'target_type') else {}) %}
    {% endfor %}
    {{ return(vocabulary) }}
{% endmacro %}


{# Whether a cell holds nothing, or one of the usual ways to say so. #}
{% macro is_blank(given) -%}
    case
        when {{ given }} is null then true
        else coalesce({{ ebb.matches('lower(' ~ ebb.tidy_text(ebb.to_text(given)) ~ ')', 'null|none|nan|nat|#?n/?a|-') }}, true)
    end
{%- endmacro %}
