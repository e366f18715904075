models:
  - name: event_intake
    description: The events that this run reads, counted by month and finding.

  - name: event_refresh
    description: One row, with the first month of events to count again and how the raw rows compare with those counted before.

  - name: call_intake
    description: The calls that this run reads, counted by month and finding.

  - name: call_refresh
    description: One row, with the first month of calls to count again and how the raw rows compare with those counted before.

  - name: event_scan
    description: The events of the months that a refresh needs, counted by month and finding.

  - name: call_scan
    description: The calls of the months that a refresh needs, counted by month and finding.
