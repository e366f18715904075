-- The first pass over the events: those of the months that a refresh needs, counted by month and finding.
{{ config(enabled=ebb.scores_networks(), post_hook="{{ ebb.check_files(['events']) }}") }}
-- depends_on: {{ ref('run_settings') }}

{{ ebb.intake_rows('events', ebb.first_month_to_check('events')) }}
