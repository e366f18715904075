-- One row per row of subscriber_outcomes, with a column for each of ebb.subscriber_scorers(). Higher means riskier.
{{ config(enabled=ebb.ranks_subscribers()) }}

select
    measures.subscriber_id,
    measures.score_month,
    measures.churned,
    measures.segment,
    measures.seed_contacts > 0 as is_seed_neighbour,
    risks.churn_probability,
    {%- for diffusion in ebb.diffusion_models() %}
    coalesce(diffused.{{ diffusion.name }}, {{ diffusion.untouched }}) as {{ diffusion.name }},
    {%- endfor %}
    measures.churned_neighbours,
    {{ ebb.to_double('-measures.contacts') }} as few_contacts,
    {{ ebb.to_double('-measures.events') }} as low_usage,
    {{ ebb.to_double('measures.days_inactive') }} as days_inactive,
    measures.spa_steady
from {{ ref('subscriber_measures') }} as measures
inner join {{ ref('subscriber_risk') }} as risks
    on measures.subscriber_id = risks.subscriber_id and measures.score_month = risks.score_month
left join {{ ref('diffused_energies') }} as diffused on measures.node = diffused.node
