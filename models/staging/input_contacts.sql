-- One row per subscriber and day on which they were contacted.
{{ config(enabled=ebb.scores_subscribers()) }}
-- depends_on: {{ ref('list_profile') }}

select distinct subscriber_id, contacted_at as contacted_on from {{ ebb.used_rows('contacts') }} as contacts
