-- One row per variant and tie, between node numbers.
{{ config(enabled=ebb.studies_sensitivity()) }}

{{ ebb.link_rows(ref('variant_edges'), ref('variant_nodes'), 'edges.spreading_factor', by=['variant']) }}
