-- One row per subscriber and day on which they left, or will.
{{ config(enabled=ebb.scores_subscribers()) }}
-- depends_on: {{ ref('list_profile') }}

select distinct subscriber_id, churned_at as churned_on
from ({{ ebb.checked_rows('churn') }}) as churn
where is_used or finding = 'future time'
