-- One row per usable event, in the months that this run reads. It is never stored, because it holds user ids.
-- It tells who did what in which month. A repeat cannot change that, so finding repeats is not worth a sort here.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}
-- depends_on: {{ ref('input_quality') }}

{{ ebb.event_rows(ebb.first_month_to_count(ref('event_refresh'), ebb.feed('events').context), drops_repeats=false) }}
