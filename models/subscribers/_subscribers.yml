models:
  - name: subscriber_outcomes
    description: Everyone who is ranked in each score month, with or without a tie, and whether they churned in it. With `ebb_targets`, the targets only.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [subscriber_id, score_month]}}
    columns:
      - name: subscriber_id
        data_type: string
        description: The subscriber's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: segment
        data_type: string
        description: The roster's segment.
      - name: churned
        data_type: boolean
        description: Churned in the score month, or began a long enough silence in it. Null while unknown.
      - name: was_contacted
        data_type: boolean
        description: In `ebb_contacts` for the score month or the two before. The contact may have changed the outcome, so no model learns from it or is judged by it.

  - name: subscriber_scores
    description: One row per ranked subscriber and score month, with the outcome and a column for each scorer.
