models:
  - name: event_rows
    description: Events by network, feature, user and month, with ids as written. Never kept.
  - name: month_bits
    description: The months of each block, and the bit that stands for each.
  - name: member_bits
    description: The months in which each user did each thing in a feature, with ids as written. Never kept.
  - name: call_rows
    description: Calls by month, caller and callee, with ids as written. Never kept.
  - name: checked_events
    description: The reduced events, with their ids checked.
  - name: checked_calls
    description: The reduced calls, with their ids checked.
  - name: input_events
    description: Usable events by network, feature, user and month.
  - name: input_calls
    description: Usable calls and messages, one by one.
  - name: call_durations
    description: Answered calls by month and duration.
  - name: logged_subscribers
    description: Those whose own log the calls hold.
  - name: member_flows
    description: Events by network, member and month.
  - name: member_months
    description: Events by network, member and finished month.
  - name: fed_months
    description: The months that have rows, without strays.
  - name: holed_months
    description: The months in which a busy feed has a hole.
  - name: feed_calendar
    description: The finished months of each feed, and what is wrong with them.
  - name: event_months
    description: The finished months of the events, and whether each was observed.
  - name: call_months
    description: The finished months of the calls, and whether each was observed.
