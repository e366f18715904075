models:
  - name: event_profile
    description: Events counted by month and finding.
  - name: call_profile
    description: Calls counted by month, finding and duration.
  - name: list_profile
    description: The rows of the four small inputs, counted by finding.
  - name: event_months
    description: The finished months of the events, and whether each was observed.
  - name: call_months
    description: The finished months of the calls, and whether each was observed.
  - name: call_durations
    description: Answered calls by month and duration.
  - name: input_events
    description: Usable events, typed. Never stored.
  - name: input_actions
    description: Usable posts, replies and reactions, typed. Never stored.
  - name: input_calls
    description: Usable calls and messages, typed. Never stored.
  - name: input_networks
    description: One row per described network.
  - name: input_churn
    description: One row per subscriber on the churn list.
  - name: input_subscribers
    description: One row per subscriber on the roster.
