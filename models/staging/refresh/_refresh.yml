models:
  - name: last_ledger
    description: The ledger as the last run left it.
  - name: feed_sources
    description: The feeds' rows, counted by file or relation, month and finding.
  - name: feed_changes
    description: Each month's rows when it was counted, and now.
  - name: feed_plan
    description: One row per feed, with the first month to count again.
  - name: feed_history
    description: The feeds' rows over the whole history, counted by month and finding.
  - name: feed_batches
    description: The months to read, in batches.
  - name: id_tally
    description: The rows just read, counted by month and by what is wrong with their ids.
  - name: feed_tally
    description: The feeds' history, with what checking the ids found.
  - name: feed_ledger
    description: The rows that each month was counted from, and under which settings.
  - name: stored_counts
    description: Which runs stored each table of counts.
