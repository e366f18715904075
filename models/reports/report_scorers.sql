-- One row per population and scorer.
{{ config(enabled=ebb.has_reports()) }}
{{ ebb.keep_other_half() }}

{% for population in ebb.populations() %}
select scorers.*, {{ ebb.to_double(population.get('sampled_share', 1)) }} as sampled_share
from (
    values
    {%- for scorer in population.scorers %}
    ('{{ population.name }}', '{{ scorer.name }}', {{ ebb.quoted(scorer.label) }}, '{{ scorer.kind }}', {{ loop.index }})
    {{- ',' if not loop.last }}
    {%- endfor %}
) as scorers (population, scorer, label, kind, list_order)
{{ 'union all' if not loop.last }}
{% endfor %}
