unit_tests:
  - name: the_long_call_limit_covers_at_least_two_thirds
    description: >
      Graphs span two months. The one that ends in month 10 has 6 calls, of which exactly 4 last at most 60 s. The
      next has 7, and 4 of 7 is under two thirds, so its limit is the fifth duration, 90 s. The last has one call.
    model: call_limits
    config:
      enabled: "{{ (project_name == 'ebb') | as_bool }}"
    overrides:
      vars: {ebb_graph_months: 2, ebb_long_call_seconds: null}
    given:
      - input: ref('call_durations')
        format: sql
        rows: |
          select * from (values (10, 20, 1), (10, 60, 3), (10, 300, 2), (11, 90, 1))
              as durations (month_index, answered_seconds, calls)
    expect:
      rows:
        - {month_index: 10, long_call_seconds: 60}
        - {month_index: 11, long_call_seconds: 90}
        - {month_index: 12, long_call_seconds: 90}
