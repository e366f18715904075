-- One row per network and day on which it cancelled.
{{ config(enabled=ebb.scores_networks()) }}
-- depends_on: {{ ref('list_profile') }}

select distinct network_id, cancelled_at as cancelled_on
from ({{ ebb.checked_rows('cancellations') }}) as cancellations
where is_used or finding = 'future time'
