-- One row per described network. Where its rows disagree, the greatest value of each column stands.
{{ config(enabled=ebb.scores_networks()) }}
-- depends_on: {{ ref('list_profile') }}

select
    network_id,
    max(name) as name,
    max(segment) as segment,
    max(value) as value,
    max(observed_until) as observed_until
from {{ ebb.used_rows('networks') }} as networks
group by network_id
