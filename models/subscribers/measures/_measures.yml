models:
  - name: graph_reach
    description: One row per node, with its connected component and its hops to the nearest seed (null if none can be reached).
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"

  - name: subscriber_usage
    description: One row per score month and subscriber who called or wrote before it, with their outgoing events and last active day.

  - name: subscriber_measures
    description: One row per ranked subscriber and score month, with their usage and neighbourhood before it. The node is null without a tie.

  - name: subscriber_scores
    description: One row per ranked subscriber and score month, with the outcome and a column for each scorer.
