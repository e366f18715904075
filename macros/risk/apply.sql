{#
    A relation with one row per score month and risk model: each term's coefficient and mean, and the `basis` they rest on.
    It reads <population>_fits or, without Python, gives the shipped prior for each month after one of `months`.
#}
{% macro risk_fits(population, months) -%}
    {%- set model = ebb.risk_model(population) %}
    {#- With this many churners and as many stayers, a user's outcomes outweigh the prior on the overall rate of churn. #}
    {%- set enough = 25 if model.has_prior else 0 -%}
    (
        select
            *,
            case
                when known_outcomes = 0 then 'prior'
                when least(known_churners, known_outcomes - known_churners) < {{ enough }} then 'blend'
                else 'own_history'
            end as basis
        {%- if ebb.runs_python() %}
        from {{ ref(population ~ '_fits') }}
        {%- else %}
        from (
            {%- for name in model.models %}
            select
                {%- for term in model.terms %}
                {{ ebb.to_double(term.prior if name in term.only_in else 0) }} as {{ term.name }},
                {{ ebb.to_double(term.typical) }} as mean_{{ term.name }},
                {%- endfor %}
                month_index + 1 as score_index,
                {{ ebb.to_text(ebb.quoted(name)) }} as risk_model,
                cast(0 as bigint) as known_outcomes,
                cast(0 as bigint) as known_churners
            from {{ months }}{{ ' union all' if not loop.last }}
            {%- endfor %}
        ) as shipped
        {%- endif %}
    )
{%- endmacro %}


{#
    The rows of `features`, which have a score_index, with risk_model, basis, log_odds and churn_probability: null where
    `scored` fails or the month has no fit. by_<driver> is the log-odds that a driver's terms add, against a row with the
    training means. `extra` names further columns of the fits to pass on.
#}
{% macro with_risk(population, features, months, scored='true', extra=[]) -%}
    {%- set model = ebb.risk_model(population) %}
    {%- set fits = ebb.risk_fits(population, months) %}
    {%- set names = model.models | list %}
    select *, {{ ebb.logistic('log_odds') }} as churn_probability
    from (
        select
            measured.*,
            fits.risk_model,
            fits.basis,
            {%- for column in extra %}
            fits.{{ column }},
            {%- endfor %}
            {%- for driver, terms in model.features | selectattr('driver') | groupby('driver') %}
            {% for term in terms -%}
            {{ ' + ' if not loop.first }}fits.{{ term.name }} * (measured.term_{{ term.name }} - fits.mean_{{ term.name }})
            {%- endfor %} as by_{{ driver }},
            {%- endfor %}
            fits.intercept
            {%- for term in model.features %}
            + fits.{{ term.name }} * measured.term_{{ term.name }}
            {%- endfor %} as log_odds
        from (
            select
                *,
                {%- for term in model.features %}
                {{ ebb.to_double(term.sql) }} as term_{{ term.name }},
                {%- endfor %}
                case
                    when not coalesce({{ scored }}, false) then null
                    {%- for name in names[:0:-1] %}
                    when ({{ model.models[name] }}) and score_index in (
                        select score_index from {{ fits }} as fits where risk_model = '{{ name }}'
                    ) then '{{ name }}'
                    {%- endfor %}
                    else '{{ names[0] }}'
                end as wanted_model
            from {{ features }}
        ) as measured
        left join {{ fits }} as fits on measured.score_index = fits.score_index and measured.wanted_model = fits.risk_model
    ) as weighed
{%- endmacro %}


{# The probability for some log-odds, or null for null. The cap keeps exp() from overflowing. #}
{% macro logistic(log_odds) -%}
    1 / (1 + exp(case when {{ log_odds }} < -700 then 700 else -({{ log_odds }}) end))
{%- endmacro %}


{# One row per score month, risk model and term of a population. #}
{% macro risk_coefficients(population, months) -%}
    {%- set terms = ebb.risk_model(population).terms %}
    select
        {{ ebb.month_date('fits.score_index') }} as score_month,
        fits.risk_model,
        terms.term,
        {%- for column, prefix in {'coefficient': '', 'mean_value': 'mean_'}.items() %}
        case terms.term
            {%- for term in terms %} when '{{ term.name }}' then fits.{{ prefix }}{{ term.name }}{% endfor %}
        end as {{ column }},
        {%- endfor %}
        fits.known_outcomes,
        fits.known_churners
    from {{ ebb.risk_fits(population, months) }} as fits
    inner join {{ ref('risk_terms') }} as terms on terms.population = '{{ population }}' and fits.risk_model = terms.risk_model
{%- endmacro %}
