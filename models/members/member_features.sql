-- One row per member and score month: all that the terms and reasons read, and the outcome once it is known.
{{ config(enabled=ebb.scores_members(), materialized='ephemeral') }}

select
    *,
    case when known_index is not null then coalesce(next_index >= known_index, true) end as churned
from {{ ref('member_activity') }}
inner join {{ ref('member_networks') }} using (network_id, score_index)
