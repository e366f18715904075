-- One row: the health tiers' bounds, refitted to the known outcomes and ready to paste.
{{ config(enabled=ebb.scores_networks() and ebb.runs_python()) }}

select n, churners, setting, note from {{ ref('network_tier_fit') }}
