-- One row per variant and subscriber with a tie. All variants form one graph.
{{ config(enabled=ebb.studies_sensitivity()) }}

{{ ebb.node_rows(
    ref('variant_edges'), ref('call_score_months'), ref('subscriber_absences'), by=['variant', 'spreading_factor']
) }}
