-- One row per described network. Where its rows disagree, the greatest value of each column stands.
{{ config(enabled=ebb.scores_networks()) }}
-- depends_on: {{ ref('input_quality') }}

select id as network_id, max(name) as name, max(segment) as segment, max(value) as value, max(day) as observed_until
from {{ ref('listed') }}
where input = 'networks' and coalesce(finding = 'repeat', true)
group by id
