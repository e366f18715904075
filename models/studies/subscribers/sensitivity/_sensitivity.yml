models:
  - name: variant_settings
    description: One row per variant of the sensitivity study, with its settings and the month studied.

  - name: variant_edges
    description: One row per variant and tie.

  - name: variant_nodes
    description: One row per variant and subscriber with a tie, numbered from zero.

  - name: variant_links
    description: One row per variant and tie, with the coefficients of both diffusion steps.

  - name: variant_cliques
    description: One row per node of each variant, with its cliques.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb')) and var('ebb_sensitivity', false) | string | lower == 'true') | as_bool }}"

  - name: variant_energies
    description: One row per node of each variant, with its initial energies.

  - name: variant_cohorts
    description: One row per ranked node of each variant, with its outcome.

  - name: variant_sweep
    description: One row per variant, model and step, with the cut that has the best F-measure.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb')) and var('ebb_sensitivity', false) | string | lower == 'true') | as_bool }}"
