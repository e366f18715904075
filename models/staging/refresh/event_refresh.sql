-- One row: from which month the events are counted again.
{{ config(enabled=ebb.scores_networks(), post_hook="{{ ebb.check_refresh('events') }}") }}

{{ ebb.refresh_plan('events', ref('event_scan'), ref('event_intake')) }}
