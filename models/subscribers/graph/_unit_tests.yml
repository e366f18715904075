# dbt compares doubles exactly, so every figure here is a binary fraction.
unit_tests:
  - name: a_pair_needs_events_both_ways
    description: >
      a and b have 3 + 2 events, and a and c 1 + 6. d never calls a back, `gone` churned before the seed months, and
      `other` is an outsider, who stays. b is away too, but as a seed it stays in the graph.
    model: call_pairs
    config: &not_in_a_package
      enabled: "{{ (project_name == 'ebb') | as_bool }}"
    overrides:
      vars: {ebb_graph_months: 1, ebb_require_reciprocal: true}
    given:
      - input: ref('call_flows')
        format: csv
        rows: |
          month_index,caller_id,callee_id,events,long_calls_0
          10,a,b,3,3
          10,b,a,2,1
          10,a,c,1,0
          10,c,a,6,0
          10,a,d,9,0
          10,a,gone,5,0
          10,gone,a,5,0
          10,a,other,5,0
          10,other,a,5,0
      - input: ref('call_score_months')
        rows: [{score_index: 13, last_graph_index: 10}]
      - input: ref('subscriber_absences')
        rows: [{subscriber_id: gone, churn_index: 10}, {subscriber_id: b, churn_index: 11}]
    expect:
      format: csv
      rows: |
        subscriber_a,subscriber_b,events,long_calls_from_a,long_calls_from_b
        a,b,5,3,1
        a,c,7,0,0
        a,other,10,0,0

  - name: a_tie_needs_five_events_and_long_calls_give_status
    description: >
      a receives 1 of the 4 long calls with b, so its status is 2 x 1/4 and b's is 2 x 3/4. With c there is no long call,
      so both have 1. d makes every long call and sways nobody. The 4 events with e are too few.
    model: call_edges
    config: *not_in_a_package
    overrides:
      vars: {ebb_min_edge_events: 5}
    given:
      - input: ref('call_pairs')
        format: sql
        rows: |
          select 24289 as score_index, 'a' as subscriber_a, *
          from (values ('b', 5, 3, 1), ('c', 7, 0, 0), ('d', 6, 0, 2), ('e', 4, 1, 1))
              as pairs (subscriber_b, events, long_calls_from_a, long_calls_from_b)
    expect:
      format: csv
      rows: |
        subscriber_b,status_a,status_b
        b,0.5,1.5
        c,1,1
        d,2,0

  - name: seeds_churned_in_the_seed_months_and_have_not_come_back
    description: >
      Month 13 has its graph in 10 and its seeds in 11 and 12. Churn in 13 is too late. Someone who came back in 12 is
      not away, and a return in 13 is still in the future.
    model: graph_nodes
    config: *not_in_a_package
    given:
      - input: ref('call_score_months')
        rows: [{score_index: 13, score_month: '2024-01-01', last_graph_index: 10}]
      - input: ref('call_edges')
        rows:
          - {score_month: '2024-01-01', subscriber_a: first, subscriber_b: last, events: 5}
          - {score_month: '2024-01-01', subscriber_a: back, subscriber_b: late, events: 5}
      - input: ref('subscriber_absences')
        format: csv
        rows: |
          subscriber_id,churn_index,return_index
          first,11,
          last,12,13
          back,11,12
          late,13,
    expect:
      rows:
        - {subscriber_id: first, is_seed: true}
        - {subscriber_id: last, is_seed: true}
        - {subscriber_id: back, is_seed: false}
        - {subscriber_id: late, is_seed: false}

  - name: initial_energy_comes_from_cliques_or_else_from_neighbours
    description: >
      Node 0 is in two cliques whose shares of seeds add up to 3/4, so it has 2 x 3/8 - 1; its neighbours do not count.
      Node 1 is a seed in one clique that is half seeds: 1 + 0. Node 2 is in no clique, and one of its four neighbours
      is a seed: 2 x 1/4 - 1. Node 3 is a seed whose only neighbour is one: 1 + 1.
    model: initial_energies
    config:
      enabled: "{{ (project_name == 'ebb' and target.type != 'postgres') | as_bool }}"
    given:
      - input: ref('graph_nodes')
        rows:
          - {node: 0, contacts: 6, is_seed: false}
          - {node: 1, contacts: 3, is_seed: true}
          - {node: 2, contacts: 4, is_seed: false}
          - {node: 3, contacts: 1, is_seed: true}
      - input: ref('scoped_links')
        format: sql
        rows: |
          select *, 9 as node_b, false as is_seed_a, 5 as events, 0.125 as ssa_to_a, 0.125 as ssa_to_b
          from (values (0, true), (1, true), (2, true), (2, false), (2, false), (2, false), (3, true))
              as links (node_a, is_seed_b)
      - input: ref('graph_cliques')
        rows:
          - {node: 0, clique_count: 2, seed_share: 0.75}
          - {node: 1, clique_count: 1, seed_share: 0.5}
          - {node: 2, clique_count: 0, seed_share: 0}
          - {node: 3, clique_count: 0, seed_share: 0}
    expect:
      rows:
        - {node: 0, basic_energy: 0, clique_energy: -0.25}
        - {node: 1, basic_energy: 1, clique_energy: 1}
        - {node: 2, basic_energy: 0, clique_energy: -0.5}
        - {node: 3, basic_energy: 1, clique_energy: 2}
