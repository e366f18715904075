-- One row per node of each variant, with its initial energies.
{{ config(enabled=ebb.studies_sensitivity()) }}

{{ ebb.initial_energy_rows(ref('variant_nodes'), ref('variant_links'), ref('variant_cliques'), 'nodes.spreading_factor') }}
