-- One row per subscriber on the roster. Where their rows disagree, the greatest value of each column stands.
{{ config(enabled=ebb.scores_subscribers()) }}
-- depends_on: {{ ref('list_profile') }}

select
    subscriber_id,
    max(segment) as segment,
    max(value) as value,
    max(joined_at) as joined_on,
    count(case when is_target = 'true' then 1 end) > 0 as is_target
from {{ ebb.used_rows('subscribers') }} as subscribers
group by subscriber_id
