-- One row per month, duration and finding (null for sound rows), over the whole history of the calls.
{{ config(enabled=ebb.scores_subscribers()) }}

{{ ebb.refreshed_profile('calls', ref('call_intake'), ref('call_refresh'), 'month_index, finding, is_used, answered_seconds') }}
