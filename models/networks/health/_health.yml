models:
  - name: network_health
    description: The Health Ratio, Network Score and tier of each network in each score month with an event in its window.
    config: &public
      schema: null
      access: public
      contract: {enforced: true}
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, score_month]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: mau
        data_type: bigint
        description: Distinct users with any event, views included, in the month before.
      - name: current_score
        data_type: &double "{{ 'double precision' if target.type == 'postgres' else 'double' }}"
        description: Engagement per member in the month before, weighted by each feature's share of MAU.
      - name: projected_score
        data_type: *double
        description: The same after `ebb_projection_steps` steps of the chain.
      - name: network_score
        data_type: *double
        description: ln(1 + current_score) + ln(1 + projected_score).
      - name: health_ratio
        data_type: *double
        description: ln(1 + projected_score) / ln(1 + current_score), and 0 where nobody contributes. Null unless the status is `scored` or `silent`.
      - name: health_tier
        data_type: string
        description: The ratio's band under `ebb_health_tier_bounds`.
        data_tests:
          - accepted_values: {arguments: {values: [Severe, High, Moderate, Low, No Risk]}}
      - name: status
        data_type: string
        description: '`scored`; `silent` (no event in the month before); `too_new`; `feed_gap` (the window holds a month that is missing from the whole feed); `feed_ended` (past the network''s `observed_until`).'
        data_tests:
          - accepted_values: {arguments: {values: [scored, silent, too_new, feed_gap, feed_ended]}}

  - name: network_feature_health
    description: Each feature's part in its network's scores.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, feature, score_month]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: feature
        data_type: string
        description: The feature, or `all` where the input names none.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: mau
        data_type: bigint
        description: Distinct users of the feature in the month before.
      - name: weight
        data_type: *double
        description: The feature's share of the sum of the network's feature MAUs.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}
      - name: current_score
        data_type: *double
        description: Engagement per member in the month before.
      - name: projected_score
        data_type: *double
        description: Engagement per member after the projection.
      - name: health_ratio
        data_type: *double
        description: The feature's own ratio. Null where its network has none.
      - name: projected_creator_share
        data_type: *double
        description: Share of members in the state `creator` after the projection.
      - name: projected_replier_share
        data_type: *double
        description: Share of members in the state `replier` after the projection.
      - name: projected_reactor_share
        data_type: *double
        description: Share of members in the state `reactor` after the projection.
      - name: projected_inactive_share
        data_type: *double
        description: Share of members in the state `inactive` after the projection.
      - name: trend
        data_type: string
        description: As in `network_risk`, for the feature's own MAU.
      - name: earlier_mau
        data_type: *double
        description: The feature's mean MAU in the earlier months that the trend compares with.

  - name: network_state_counts
    description: The states, in one month, of everyone who contributed in the look-back window that ends in it.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, feature, month]}}
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: feature
        data_type: string
        description: The feature, or `all` where the input names none.
      - name: month
        data_type: date
        description: The month's first day.
      - name: creators
        data_type: bigint
        description: Members who posted.
      - name: repliers
        data_type: bigint
        description: Members who replied and did not post.
      - name: reactors
        data_type: bigint
        description: Members who only reacted.
      - name: inactive
        data_type: bigint
        description: Members who contributed earlier in the window, and not in this month.

  - name: network_transitions
    description: The 4 x 4 transition matrix of each feature, pooled over the look-back window.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, feature, score_month, from_state, to_state]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: feature
        data_type: string
        description: The feature, or `all` where the input names none.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: from_state
        data_type: string
        description: '`creator`, `replier`, `reactor` or `inactive`.'
      - name: to_state
        data_type: string
        description: The state one month later.
      - name: transitions
        data_type: bigint
        description: Moves observed in the window.
      - name: probability
        data_type: *double
        description: The share of the moves out of `from_state`. A state with no moves keeps its members.
        data_tests:
          - ebb.within: {arguments: {low: 0, high: 1}}

  - name: network_activity
    description: The activity matrix, the value vector and their product for each feature, over the look-back window.
    config: *public
    data_tests:
      - ebb.unique_key: {arguments: {columns: [network_id, feature, score_month]}}
      - ebb.finite
    columns:
      - name: network_id
        data_type: string
        description: The network's id, as text.
      - name: feature
        data_type: string
        description: The feature, or `all` where the input names none.
      - name: score_month
        data_type: date
        description: The month's first day. Its scores use only what happened before it.
      - name: posts_per_creator
        data_type: *double
        description: Posts by a creator in a month.
      - name: replies_per_creator
        data_type: *double
        description: Replies by a creator in a month.
      - name: replies_per_replier
        data_type: *double
        description: Replies by a replier in a month.
      - name: reactions_per_creator
        data_type: *double
        description: Reactions by a creator in a month.
      - name: reactions_per_replier
        data_type: *double
        description: Reactions by a replier in a month.
      - name: reactions_per_reactor
        data_type: *double
        description: Reactions by a reactor in a month.
      - name: post_value
        data_type: *double
        description: Reactions that a post draws.
      - name: reply_value
        data_type: *double
        description: Reactions that a reply draws.
      - name: creator_value
        data_type: *double
        description: What a creator is worth in a month; 1 where the window has no reaction.
      - name: replier_value
        data_type: *double
        description: What a replier is worth in a month; 1 where the window has no reaction.
      - name: reactor_value
        data_type: *double
        description: What a reactor is worth in a month; 1 where the window has no reaction.

  - name: feature_chains
    description: One row per network, feature and score month, with the transition matrix, the current shares and each role's value.

  - name: network_windows
    description: One row per network and score month, with its latest MAU, its age and its status.
