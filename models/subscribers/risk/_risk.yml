models:
  - name: subscriber_risk
    description: How likely each current subscriber is to leave in the score month, why, and whether to contact them.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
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
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: The chance of churn in the score month, fitted on outcomes known before it. Null until 30 churners are known.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: contact_rank
        data_type: bigint
        description: The order in which to contact, from 1 in each month and without ties. By expected profit, or else by leavers among their contacts and fading usage. Those who cannot be kept come last.
      - name: should_contact
        data_type: boolean
        description: True for the first ranks of the month, as far as `contact_basis` says, less those held out.
      - name: is_holdout
        data_type: boolean
        description: Worth contacting, but held back at random by `ebb_holdout_share`.
      - name: contact_basis
        data_type: string
        description: '`budget` (the top `ebb_contact_budget`); `expected_profit` (it is positive); `energy_threshold` (no probability yet, a contact has left, and `ssa_clique` predicts churn with an energy above 0); `withheld` (nobody: the calls of the month before are missing or partial).'
        data_tests:
          - accepted_values: {arguments: {values: [budget, expected_profit, energy_threshold, withheld]}}
      - name: reason
        data_type: string
        description: One sentence with the facts behind the driver.
      - name: driver
        data_type: string
        description: The kind of reason. Most are the warning sign that adds most to the risk.
        data_tests:
          - accepted_values: {arguments: {values: [churned_contacts, contacts, usage, trend, recency, regularity, newness, breadth, tenure, attribute, value, left, notice, silent, none]}}
      - name: risk_model
        data_type: string
        description: '`graph_usage_and_roster`, `graph_and_usage`, or `graph` where the month before has no call feed or the subscriber never called. Null without a probability.'
        data_tests:
          - accepted_values: {arguments: {values: [graph_usage_and_roster, graph_and_usage, graph]}}
      - name: has_left
        data_type: boolean
        description: In the current month, they have left since it began, or are no longer on the roster.
      - name: has_given_notice
        data_type: boolean
        description: In the current month, their leaving date is `ebb_as_of` or later.
      - name: leaves_on
        data_type: date
        description: The churn list's date for either.
      - name: is_silent
        data_type: boolean
        description: Without a churn list, they have been silent for a week or more, and for longer than their usual gap between events.
      - name: value
        data_type: *double
        description: Lifetime value from the roster, or else `ebb_subscriber_value`.
      - name: has_own_value
        data_type: boolean
        description: False where `value` is `ebb_subscriber_value`.
      - name: savable_probability
        data_type: *double
        description: The chance of a leaving that a contact could prevent. With a churn list it is `churn_probability`. Without one, it is the chance that they call in the score month and go silent in the next.
      - name: break_even_probability
        data_type: *double
        description: The `savable_probability` above which a contact pays. Null if it would not pay even for a certain churner.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: expected_profit
        data_type: *double
        description: What a contact earns on average, in the currency of `value`. Null without a `savable_probability`, and for those who cannot be kept.

  - name: subscriber_influences
    description: Up to five recent churners within two ties of each subscriber to contact. Someone with none so near has no row.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [subscriber_id, score_month, churner_id]}}
      - ebb.finite
    columns:
      - name: subscriber_id
        data_type: string
        description: The subscriber's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: churner_id
        data_type: string
        description: A subscriber who churned in the seed months.
      - name: influence_rank
        data_type: integer
        description: From 1. The subscriber's own contacts come first, and then the greater weight.
      - name: hops
        data_type: integer
        description: 1 for a contact, and 2 for a contact's contact.
      - name: via_id
        data_type: string
        description: The contact on the heaviest path to a churner two ties away, or else null.
      - name: weight
        data_type: *double
        description: The churner's share of the events on the subscriber's ties. Over two ties, the product of both shares.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: subscriber_risk_coefficients
    description: The logistic regressions behind `subscriber_risk`, as fitted for each month.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [score_month, risk_model, term]}}
      - ebb.finite
    columns:
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: risk_model
        data_type: string
        description: As in `subscriber_risk`. Without a churn list, `next_month` and `next_month_with_roster` give `savable_probability`.
      - name: term
        data_type: string
        description: '`intercept`, or a term of the model.'
      - name: coefficient
        data_type: *double
        description: Log-odds per unit of the term.
      - name: mean_value
        data_type: *double
        description: The term's mean over the training rows, which defines the typical subscriber.
      - name: known_outcomes
        data_type: bigint
        description: The subscriber-months that the training rows stand for.
      - name: known_churners
        data_type: bigint
        description: The churners among them.

  - name: roster_history
    description: One row per score month, subscriber and attribute, as the roster stood at that month's first run. It cannot be rebuilt.

  - name: roster_terms
    description: One row per score month and subscriber with attributes, with how often those like them left in earlier months.

  - name: subscriber_features
    description: One row per ranked subscriber, score month and horizon, with what the risk model reads and a reason quotes.

  - name: subscriber_examples
    description: The weighted sample of known outcomes that the risk models are fitted on.

  - name: subscriber_fits
    description: One row per score month and risk model, with a coefficient and a training mean for each term.
    config:
      enabled: "{{ (target.type != 'postgres' and (var('ebb_calls', none) is not none or (target.name == 'demo' and project_name == 'ebb'))) | as_bool }}"

  - name: subscriber_probabilities
    description: One row per row of `subscriber_features`, with its probability and its strongest warning sign.

  - name: subscriber_prospects
    description: One row per ranked subscriber and score month, with whether they can still be kept and what trying would earn.
