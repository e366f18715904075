-- The events that this run counts from, counted by month and finding (null for sound rows).
{{ config(enabled=ebb.scores_networks()) }}

{{ ebb.settled_intake('events', ref('event_scan')) }}
