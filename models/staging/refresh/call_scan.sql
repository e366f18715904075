-- The first of the two passes over the calls: those of the months that a refresh needs, counted by month and finding.
{{ config(enabled=ebb.scores_subscribers(), post_hook="{{ ebb.check_files(['calls']) }}") }}
-- depends_on: {{ ref('run_settings') }}

{{ ebb.intake_rows('calls', ebb.first_month_to_check('calls')) }}
