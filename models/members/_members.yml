models:
  - name: member_risk
    description: Each member who was active last month, with how likely they are to fall silent in that network, and why.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, user_id, score_month]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: user_id
        data_type: string
        description: The member's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: user_name
        data_type: string
        description: Their name in last month's events, where the feed gives one.
      - name: churn_probability
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The chance of no event in this network for `ebb_member_silent_months`, from the score month on.
      - name: expected_events_lost
        data_type: *double
        description: Events a month at stake, as the probability, times their monthly mean over the last six months, times the square of the share of those months in which they were active.
      - name: contact_rank
        data_type: bigint
        description: From 1 in each month, over all networks, with the most at stake first.
      - name: reason
        data_type: string
        description: One sentence, with the member's own numbers.
      - name: reason_kind
        data_type: string
        description: '`fading`, `quiet`, `occasional`, `steady`, `returned`, `new`, or `no_history` with no recent month to compare.'
      - name: basis
        data_type: string
        description: What the probability rests on, which is the shipped `prior`, a `blend`, or your `own_history`.
      - name: events
        data_type: bigint
        description: Their events last month, views included.
      - name: active_days
        data_type: integer
        description: The days on which those fell.
      - name: days_silent
        data_type: integer
        description: Whole days between their last event and the score month.
      - name: usual_events
        data_type: *double
        description: Their monthly mean over up to five months before last, since their first. Null if last month was their first.
      - name: months_active
        data_type: integer
        description: How many of the last six months they were active in.
      - name: is_regular
        data_type: boolean
        description: Active in at least three of the last six months.

  - name: member_outcomes
    description: Whether each scored member went on to fall silent.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, user_id, score_month]}}
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: user_id
        data_type: string
        description: The member's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: churned
        data_type: boolean
        description: No event in this network for `ebb_member_silent_months`. Null until all those months are over and have a feed.

  - name: member_risk_published
    description: Each month's member scores as first published. Late rows and new settings change `member_risk`, and never this.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, user_id, score_month]}}
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: user_id
        data_type: string
        description: The member's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: churn_probability
        data_type: *double
        description: As it then stood in `member_risk`.
      - name: expected_events_lost
        data_type: *double
        description: As it then stood in `member_risk`.
      - name: contact_rank
        data_type: bigint
        description: As it then stood in `member_risk`.
      - name: reason
        data_type: string
        description: As it then stood in `member_risk`.
      - name: run_id
        data_type: string
        description: The run that first scored this month. `runs` has its settings.

  - name: member_risk_coefficients
    description: The members' model in each score month.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month, term]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: term
        data_type: string
        description: '`intercept`, or a term of the model.'
      - name: coefficient
        data_type: *double
        description: Log-odds for each unit of the term.
      - name: mean_value
        data_type: *double
        description: The term's mean in the rows that were learnt from.
      - name: known_outcomes
        data_type: bigint
        description: The member-months that this month's fit learnt from.
      - name: known_churners
        data_type: bigint
        description: Those of them that churned.

  - name: member_activity
    description: One row per member and score month, with what they had done by then.

  - name: member_networks
    description: One row per network and score month, with how well it has kept its members and when their outcomes are known.

  - name: member_features
    description: One row per member and score month, with all that the terms and reasons read.

  - name: member_examples
    description: A bounded sample of member-months with a known outcome.

  - name: member_fits
    description: One row per score month, with a coefficient and a training mean for each term.
    config:
      enabled: >-
        {{ (target.type != 'postgres' and (
          (var('ebb_events', none) is not none and var('ebb_members', false) | string | lower == 'true')
          or (target.name == 'demo' and project_name == 'ebb')
        )) | as_bool }}

  - name: member_scores
    description: One row per member and score month that the reports judge, with a column per scorer. Higher is riskier.
