{#
    The rows that a population's fit may collect. For each month in which outcomes become known, it draws about `draws`
    churners and as many stayers, weighted to stand for the rest. Every engine draws the same, and later data changes
    no earlier draw.

    `examples` has what the terms read, `churned` (null while unknown) and `known_index`, the first score month that may
    learn from the row. `id` is text that is unique within a known_index. `lot` spares a large population a hash of every row.
#}
{% macro risk_sample(population, examples, id, extra=[], lot=none) -%}
    {%- set model = ebb.risk_model(population) %}
    {%- set lot = lot or ebb.lot(id ~ " || ':' || " ~ ebb.to_text('known_index')) %}
    select
        known_index,
        churned,
        row_number() over (partition by known_index, churned order by {{ id }}) as draw,
        {%- for name, condition in model.models.items() %}
        coalesce({{ condition }}, false) as in_{{ name }},
        {%- endfor %}
        {%- for term in model.features %}
        {{ ebb.to_double(term.sql) }} as {{ term.name }},
        {%- endfor %}
        {%- for column in extra %}
        {{ column }},
        {%- endfor %}
        {{ ebb.to_double('alike') }} / count(*) over (partition by known_index, churned) as weight
    from {{ examples }}
    inner join (
        select known_index, churned, count(*) as alike from {{ examples }} group by known_index, churned
    ) as classes using (known_index, churned)
    where ({{ lot }}) * alike < {{ model.draws * ebb.lots() }}
{%- endmacro %}


{% macro lots() %}{{ return(16 ** 7) }}{% endmacro %}


{# A whole number under lots() that some text draws, as if at random, and alike on every engine. #}
{% macro lot(text) %}{{ return(adapter.dispatch('from_hex', 'ebb')('substring(md5(' ~ text ~ '), 1, 7)')) }}{% endmacro %}

{% macro default__from_hex(digits) %}cast('0x' || {{ digits }} as bigint){% endmacro %}

{% macro postgres__from_hex(digits) %}cast(cast('x' || {{ digits }} as bit(28)) as bigint){% endmacro %}

{% macro spark__from_hex(digits) %}cast(conv({{ digits }}, 16, 10) as bigint){% endmacro %}
