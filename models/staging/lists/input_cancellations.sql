-- One row per network and day on which it cancelled, or will. A later list that is shorter takes none off it.
{{ config(enabled=ebb.scores_networks(), materialized='stored') }}
-- depends_on: {{ ref('input_quality') }}
{% do ebb.check_scratch(ref('listed')) %}

select id as network_id, day as cancelled_on from {{ ref('listed') }} where input = 'cancellations' and finding is null
