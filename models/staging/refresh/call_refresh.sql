-- One row: from which month the calls are counted again.
{{ config(enabled=ebb.scores_subscribers(), post_hook="{{ ebb.check_refresh('calls') }}") }}

{{ ebb.refresh_plan('calls', ref('call_scan'), ref('call_intake')) }}
