-- One row per ranked node, with its outcome. Each variant is judged apart, as a cohort.
{{ config(enabled=ebb.studies_sensitivity()) }}

select
    nodes.node,
    nodes.score_index,
    outcomes.churned,
    nodes.variant as cohort
from {{ ref('variant_nodes') }} as nodes
inner join {{ ref('subscriber_outcomes') }} as outcomes using (score_month, subscriber_id)
where not outcomes.was_contacted
