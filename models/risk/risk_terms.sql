-- One row per population, risk model and term. The fits learn their terms from it.
{{ config(enabled=ebb.risk_populations() | length > 0) }}

{%- set comma = joiner(',') %}

select * from (
    values
    {%- for population in ebb.risk_populations() %}
    {%- set declared = ebb.risk_model(population) %}
    {%- for name in declared.models %}
    {%- set model_place = loop.index %}
    {%- for term in declared.terms if name in term.only_in %}{{ comma() }}
    (
        '{{ population }}', '{{ name }}', {{ model_place }}, {{ declared.most_rows }}, '{{ term.name }}', {{ loop.index }}, {{ term.sign }}
        {%- for number in [term.prior, term.spread, term.typical] %}, {{ ebb.to_double('null' if number is none else number) }}{% endfor %},
        {{ ebb.quoted(term.sql) }}
    )
    {%- endfor %}
    {%- endfor %}
    {%- endfor %}
) as terms (population, risk_model, model_place, most_rows, term, place, sign, prior, spread, typical, formula)
