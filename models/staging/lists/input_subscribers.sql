-- One row per subscriber on the roster. Where their rows disagree, the greatest value of each column stands.
{{ config(enabled=ebb.scores_subscribers()) }}
-- depends_on: {{ ref('input_quality') }}

select
    id as subscriber_id,
    max(segment) as segment,
    max(value) as value,
    max(day) as joined_on,
    count(case when is_target = 'true' then 1 end) > 0 as is_target
from {{ ref('listed') }}
where input = 'subscribers' and coalesce(finding = 'repeat', true)
group by id
