-- One row per node: both initial energies, and the share of its own energy that it keeps in one step.
{{ config(enabled=ebb.ranks_subscribers()) }}

{{ ebb.initial_energy_rows(ref('graph_nodes'), ref('scoped_links'), ref('graph_cliques'), ebb.setting('spreading_factor')) }}
