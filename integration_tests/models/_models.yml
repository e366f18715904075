sources:
  - name: raw
    description: Tables that a loader fills.
    tables:
      - name: events
      - name: calls

models:
  - name: community_events
    description: The raw events, in the columns that ebb reads.
  - name: watch_list
    description: Each network's latest risk, beside its size.
    config:
      enabled: "{{ (var('ebb_events', none) is not none) | as_bool }}"
    columns:
      - name: network_id
        data_tests: [unique, not_null]
  - name: call_sheet
    description: The latest month's subscribers, in the order in which to contact them.
    config:
      enabled: "{{ (var('ebb_calls', none) is not none) | as_bool }}"
    columns:
      - name: subscriber_id
        data_tests: [unique, not_null]
