models:
  - name: call_limits
    description: One row per month, with the durations that split the answered calls of the graph months ending in it into thirds.

  - name: call_flows
    description: One row per month, caller and callee, with their events and long calls.

  - name: call_score_months
    description: One row per month that can be scored, with its graph months and the month from which its outcome is known.

  - name: customers
    description: One row per customer, past or present, from the roster, the churn list, the logs' owners and `ebb_customers`.

  - name: subscriber_months
    description: Each customer's outgoing calls and messages, in each finished month in which they made any.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [subscriber_id, calendar_month]}}
    columns:
      - name: subscriber_id
        data_type: string
        description: The subscriber's id, as text.
      - name: calendar_month
        data_type: date
        description: The month's first day.
      - name: month_index
        data_type: integer
        description: The same month as year × 12 + month − 1.
      - name: events
        data_type: bigint
        description: Calls made and messages sent.
      - name: messages
        data_type: bigint
        description: The messages among them. Null in a month that was frozen before they were counted.
      - name: late_events
        data_type: bigint
        description: Calls and messages after the 15th.
      - name: outside_events
        data_type: bigint
        description: Those to anyone who is not a customer.
      - name: callees
        data_type: bigint
        description: The different numbers that they went to.
      - name: last_day
        data_type: date
        description: The day of the last one.

  - name: subscriber_absences
    description: Each spell in which a customer was away, from the churn list or from silence. A `left_on` from `ebb_as_of` on is notice.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [subscriber_id, left_on]}}
    columns:
      - name: subscriber_id
        data_type: string
        description: The subscriber's id, as text.
      - name: left_on
        data_type: date
        description: The churn list's date or, without a list, the day of their last call or message before the silence.
      - name: return_month
        data_type: date
        description: The first day of the month in which they came back, or null.
      - name: is_churn
        data_type: boolean
        description: False for a silence that is too short so far, or that falls in a hole in the feed.
      - name: start_index
        data_type: integer
        description: The score month whose outcome this is, as year × 12 + month − 1.
      - name: churn_index
        data_type: integer
        description: The month in which it counts as churn, and from which they are a seed.
      - name: return_index
        data_type: integer
        description: The same month as `return_month`.
