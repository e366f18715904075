-- One row per usable post, reply or reaction, in the months that this run counts.
-- It reads the feed again. To share input_events, an engine would hold every event, which takes longer than reading them.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}
-- depends_on: {{ ref('input_quality') }}

select *
from ({{ ebb.event_rows(ebb.first_month_to_count(ref('event_refresh')), drops_repeats=true) }}) as all_events
where event_type != 'view'
