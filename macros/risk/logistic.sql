{#
    The rows that a walk-forward fit may collect: for each month in which outcomes become known, at most `most` churners
    and `most` stayers, weighted to stand for the rest. A hash draws them, so every engine draws the same, and later
    data changes no earlier draw.

    `examples` has the `features`, `churned` (null while unknown) and `known_index`, the first score month that may
    learn from the row. `id` is unique within a known_index.
#}
{% macro training_sample(examples, id, features, most) -%}
    select
        known_index,
        churned,
        draw,
        {{ ebb.ratio('alike', 'least(alike, ' ~ most ~ ')') }} as weight,
        {{ features | join(', ') }}
    from (
        select
            known_index,
            churned,
            {{ features | join(', ') }},
            row_number() over (
                partition by known_index, churned order by md5({{ id }} || ':' || {{ ebb.to_text('known_index') }})
            ) as draw
        from {{ examples }}
        where churned is not null
    ) as drawn
    {#- Counted apart, so that a cluster's tasks need pass on only their own first draws. #}
    inner join (
        select known_index, churned, count(*) as alike from {{ examples }} group by known_index, churned
    ) as classes using (known_index, churned)
    where draw <= {{ most }}
{%- endmacro %}


{# The linear predictor. Both relations have a column for each feature, and `coefficients` has `intercept` too. #}
{% macro log_odds(features, rows, coefficients) -%}
    {{ coefficients }}.intercept
    {%- for feature in features %}
        + {{ coefficients }}.{{ feature }} * {{ rows }}.{{ feature }}
    {%- endfor %}
{%- endmacro %}
