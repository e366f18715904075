-- One row per month and finding (null for sound rows), over the whole history of the events.
{{ config(enabled=ebb.scores_networks()) }}

{{ ebb.refreshed_profile('events', ref('event_intake'), ref('event_refresh'), 'month_index, finding, is_used') }}
