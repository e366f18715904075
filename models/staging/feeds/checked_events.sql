-- event_rows with their ids as ebb reads them, and what is wrong with those.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}

{{ ebb.with_ids(ref('event_rows'), ebb.event_roles()) }}
