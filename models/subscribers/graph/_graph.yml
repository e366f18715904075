models:
  - name: call_edges
    description: The undirected call graph of each score month.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month, subscriber_a, subscriber_b]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: subscriber_a
        data_type: string
        description: The lower of the two ids.
      - name: subscriber_b
        data_type: string
        description: The higher of the two ids.
      - name: events
        data_type: bigint
        description: Calls and messages both ways in the graph months.
      - name: long_calls_from_a
        data_type: bigint
        description: Long calls from a to b.
      - name: long_calls_from_b
        data_type: bigint
        description: Long calls from b to a.
      - name: status_a
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: 'How much a sways b, from 0 to 2: twice the share of their long calls that a receives, and 1 with none.'
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 2}}
      - name: status_b
        data_type: *double
        description: How much b sways a.

  - name: graph_nodes
    description: One row per score month and subscriber with a tie, numbered from zero.

  - name: graph_links
    description: One row per tie, between node numbers, with the coefficients of both diffusion steps.

  - name: graph_cliques
    description: One row per node, with its number of maximal cliques and the sum of their shares of seeds.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"

  - name: call_pairs
    description: One row per score month and pair that meets every rule for a tie but the least number of events.

  - name: graph_reach
    description: One row per node, with its connected component and its hops to the nearest seed (null if none can be reached).
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"
