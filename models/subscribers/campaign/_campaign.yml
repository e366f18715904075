models:
  - name: contact_list
    description: The subscribers to contact now, and nobody else. Empty if the month's calls are missing or partial.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [subscriber_id]}}
      - ebb.finite
    columns:
      - name: subscriber_id
        data_type: string
        description: The subscriber's id, as text.
      - name: score_month
        data_type: date
        description: The first day of the month of `ebb_as_of`.
      - name: contact_rank
        data_type: bigint
        description: The order in which to contact. A gap is someone held out.
      - name: segment
        data_type: string
        description: The roster's segment.
      - name: value
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: As in `subscriber_risk`.
      - name: churn_probability
        data_type: *double
        description: As in `subscriber_risk`.
      - name: expected_profit
        data_type: *double
        description: As in `subscriber_risk`.
      - name: reason
        data_type: string
        description: Why to contact them, in one sentence.

  - name: subscriber_risk_published
    description: Each month's contact list as first published. Late rows and new settings change `subscriber_risk`, and never this.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [subscriber_id, score_month]}}
      - ebb.finite
    columns:
      - name: subscriber_id
        data_type: string
        description: The subscriber's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: churn_probability
        data_type: *double
        description: As it then stood in `subscriber_risk`.
      - name: contact_rank
        data_type: bigint
        description: As it then stood in `subscriber_risk`.
      - name: should_contact
        data_type: boolean
        description: As it then stood in `subscriber_risk`.
      - name: reason
        data_type: string
        description: As it then stood in `subscriber_risk`.
      - name: is_holdout
        data_type: boolean
        description: As it then stood in `subscriber_risk`. Null in months published before it was kept.
      - name: value
        data_type: *double
        description: As it then stood in `subscriber_risk`. Null in months published before it was kept.
      - name: expected_profit
        data_type: *double
        description: As it then stood in `subscriber_risk`. Null in months published before it was kept.
      - name: run_id
        data_type: string
        description: The run that first scored this month. `runs` has its settings.

  - name: campaign_groups
    description: One row per month and subscriber who was then worth contacting, with their group and what became of them.

  - name: report_campaign
    description: What contacting achieved, from the published list against its holdout. Built when `ebb_contacts` is given.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: A month in which someone on the list was contacted. Null for all months with a holdout and a known outcome.
      - name: contacted
        data_type: bigint
        description: Subscribers on the list as it was drawn, whether or not they were reached.
      - name: held_out
        data_type: bigint
        description: Subscribers worth contacting who were held back.
      - name: reached
        data_type: bigint
        description: Those on the list who are in `ebb_contacts` for the month.
      - name: held_out_reached
        data_type: bigint
        description: Those held out who are in it all the same.
      - name: contacted_churn_rate
        data_type: *double
        description: The share of the list who left. Null until that is known.
      - name: held_out_churn_rate
        data_type: *double
        description: The share of the holdout who left. Over all months, each weighs as much as its list.
      - name: saved
        data_type: *double
        description: The list's size times the difference of the two rates. Null without a holdout or an outcome.
      - name: profit
        data_type: *double
        description: Those saved, at the mean value of both groups' leavers, less a contact for each one reached and an offer for each of those who stayed.
      - name: saved_low
        data_type: *double
        description: The lower end of its 95% interval.
      - name: profit_low
        data_type: *double
        description: The profit at `saved_low`.
      - name: saved_high
        data_type: *double
        description: The upper end.
      - name: profit_high
        data_type: *double
        description: The profit at `saved_high`.
      - name: finding
        data_type: string
        description: '`saved` or `lost` if the interval excludes zero. Otherwise `no_effect` if it excludes keeping 30% of leavers, or else `too_small`. `no_control` and `pending` have no interval.'
      - name: verdict
        data_type: string
        description: The finding in one sentence.
