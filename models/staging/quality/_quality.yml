models:
  - name: input_quality
    description: What the run left out of each input or distrusted in it, and why. It is empty when there is nothing to say.
    config:
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [input, finding]}}
    columns:
      - name: input
        data_type: string
        description: The input's name, such as events or churn.
      - name: finding
        data_type: string
        description: What was found, such as `no id` or `missing month`. docs/inputs.md lists them all.
      - name: row_count
        data_type: bigint
        description: The input's rows that it concerns, and 0 for a month without any. A row counts under its first fault.
      - name: example
        data_type: string
        description: A column and its value, or the months concerned. Never a user's id.
  - name: row_findings
    description: Findings about single rows, and about how many could be used.
    config:
      meta:
        # The findings that count towards ebb_max_unreadable_share, and what to do about each.
        remedies: &remedies
          no id: Fill it in, or name the right column in {setting}_columns.
          damaged id: 'A spreadsheet or a float has cut its digits: export it again as text.'
          unreadable time: Write it as 2024-01-31 13:45:00, or set {setting}_date_format.
          unreadable number: Write a plain number, or leave the cell empty.
          # This is for the roster. A feed's message lists its unknown words.
          unknown type: Write true or false.
  - name: month_findings
    description: Findings about each feed's calendar.
  - name: id_findings
    description: Lists whose ids match their feed only in part, and numbers spelt in two ways.
  - name: input_findings
    description: All findings. Its hook stops the run for the fatal ones.
    config:
      meta:
        remedies: *remedies
        # The findings that stop a run, the most basic first. Each message starts like "The events input".
        refusals:
          changed during the run: >-
            changed while it was being read, in {example}. Run again once it is complete.
          ambiguous date: >-
            has ambiguous dates: {example}. Write all dates one way, and set {setting}_date_format to day_first,
            month_first or a pattern such as %d/%m/%y.
          ambiguous number: >-
            has ambiguous numbers: {example}. Write all numbers one way, and set {setting}_decimal_mark to point or
            comma.
          too many unreadable rows: >-
            has too many unreadable rows: {example}. {causes}To leave such rows out, raise ebb_max_unreadable_share from
            {share}.
          mostly nobody: >-
            names nobody in {example}: the id is empty, or a placeholder such as unknown. Check the export, or name the
            right column in {setting}_columns. To leave such rows out, set ebb_max_unreadable_share to 1.
          no usable rows: >-
            has no usable rows. {causes}Check {setting} and the export behind it.
          no finished month: >-
            has no finished month, which is too little history to score: {example}. Supply more months, or set ebb_as_of
            to the day after the last one that the data covers.
          cannot refresh: >-
            cannot continue the stored history: {example}{start_over}
          another feed: >-
            looks like another feed than the one stored: it lacks most of the stored networks.{start_over}
          numbers spelt two ways: >-
            spells phone numbers in more than one way: {example}. Write them alike in every input, or set
            ebb_phone_region to your country, such as GB, to read ids as phone numbers.
          no id matches an account: >-
            has no id that matches a network in the events: {example}. Ids are compared as text, so write them alike in
            both.
          no id matches a caller: >-
            has no id that matches a caller or callee: {example}. Ids are compared as text, so write them alike in both,
            or set ebb_phone_region if they are phone numbers.
