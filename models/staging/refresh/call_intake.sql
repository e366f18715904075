-- The calls that this run counts from, counted by month and finding (null for sound rows).
{{ config(enabled=ebb.scores_subscribers()) }}

{{ ebb.settled_intake('calls', ref('call_scan')) }}
