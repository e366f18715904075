-- One row per sampled unit and month: every judged row of a small population, and a weighted sample of a large one.
{{ config(enabled=ebb.has_reports() and ebb.runs_python()) }}

{#- For the units that ever churned, and as many again for the rest. It bounds the resampling's time and memory. #}
{%- set most_rows = 30000 %}
{%- set populations = ebb.populations() %}
{%- set widest = populations | map(attribute='scorers') | map('length') | max | default(0) %}

with
{%- for population in populations %}
{%- set name = population.name %}

{{ name }}_units as (

    select {{ population.unit }} as unit, count(*) as months, max(case when churned then 1 else 0 end) as ever_churned
    from {{ population.scores }}
    where churned is not null
    group by {{ population.unit }}

),

{{ name }}_shuffled as (

    -- A unit has a row or more, so no later draw can fit. Cutting there first spares one task a sort of everyone.
    select
        unit,
        ever_churned,
        peers,
        sum(months) over (partition by ever_churned order by draw rows unbounded preceding) as rows_so_far
    from (select *, row_number() over (partition by ever_churned order by md5(unit)) as draw from {{ name }}_units) as drawn
    inner join (select ever_churned, count(*) as peers from {{ name }}_units group by ever_churned) as classes using (ever_churned)
    where draw <= {{ most_rows }}

),

{{ name }}_sample as (

    select
        unit,
        row_number() over (order by ever_churned, rows_so_far) as unit_number,
        {{ ebb.ratio('peers', 'count(*) over (partition by ever_churned)') }} as weight
    from {{ name }}_shuffled
    where rows_so_far <= {{ most_rows }}

){{ ',' if not loop.last }}
{%- endfor %}

{% for population in populations %}
select
    '{{ population.name }}' as population,
    sampled.unit_number,
    {{ ebb.month_index('judged.score_month') }} as score_index,
    sampled.weight,
    judged.churners = 1 as churned,
    judged.is_shared,
    judged.is_regular,
    {%- for place in range(widest) %}
    {{ ebb.to_double('judged.' ~ population.scorers[place].name if place < population.scorers | length else 'null') }}
        as score_{{ place + 1 }}{{ ',' if not loop.last }}
    {%- endfor %}
from ({{ ebb.judged_rows(population) }}) as judged
inner join {{ population.name }}_sample as sampled on judged.unit = sampled.unit
{{ 'union all' if not loop.last }}
{%- endfor %}
