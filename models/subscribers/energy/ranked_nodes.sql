-- One row per node that is ranked, with its outcome unless a contact may have changed it.
{{ config(enabled=ebb.ranks_subscribers()) }}

select
    nodes.node,
    nodes.score_index,
    outcomes.segment,
    case when not outcomes.was_contacted then outcomes.churned end as churned
from {{ ref('graph_nodes') }} as nodes
inner join {{ ref('subscriber_outcomes') }} as outcomes
    on nodes.score_month = outcomes.score_month and nodes.subscriber_id = outcomes.subscriber_id
