-- One row per population, probability and band of it: what was forecast, beside what happened.
{{ config(enabled=ebb.has_reports()) }}
{{ ebb.keep_other_half() }}

{#- Finer near zero, where nearly every subscriber is. #}
{%- set edges = [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1] %}

with forecasts as (

    -- The columns' types, for a run with no probability to judge.
    select '' as population, '' as scorer, {{ ebb.to_double(0) }} as probability, false as churned where 1 = 0
    {%- for population in ebb.populations() %}
    {%- for scorer in population.scorers if scorer.kind == 'probability' %}
    union all
    select '{{ population.name }}' as population, '{{ scorer.name }}' as scorer, {{ scorer.name }} as probability, churned
    from {{ population.scores }}
    where churned is not null and {{ scorer.name }} is not null
    {%- endfor %}
    {%- endfor %}

),

banded as (

    select
        *,
        {%- for name, values in {'band_from': edges[:-1], 'band_to': edges[1:]}.items() %}
        {{ ebb.to_double(ebb.tier('probability', edges[1:-1], values)) }} as {{ name }},
        {%- endfor %}
        case when churned then 1 - probability else probability end as miss
    from forecasts

)

select
    population,
    scorer,
    band_from,
    band_to,
    count(*) as n,
    {{ ebb.total(1, 'churned') }} as churners,
    {{ ebb.exact_sum('probability') }} / count(*) as mean_probability,
    {{ ebb.ratio(ebb.total(1, 'churned'), 'count(*)') }} as churn_rate,
    {{ ebb.exact_sum('miss * miss') }} / count(*) as brier_score
from banded
group by population, scorer, band_from, band_to
