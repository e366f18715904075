# dbt compares doubles exactly, so every figure here is a binary fraction.
unit_tests:
  - name: absorbing_and_unobserved_states_keep_their_members
    description: >
      Creators made 3 + 1 moves, so they stay with 3/4 and lapse with 1/4. Both moves from inactive stayed there, which
      makes it absorbing. Nobody was ever a replier, and that row is a self-loop.
    model: feature_chains
    config: &not_in_a_package
      enabled: "{{ (project_name == 'ebb') | as_bool }}"
    given:
      - input: ref('feature_windows')
        format: csv
        rows: |
          creator_creator_moves,creator_replier_moves,creator_reactor_moves,creator_inactive_moves,replier_creator_moves,replier_replier_moves,replier_reactor_moves,replier_inactive_moves,inactive_creator_moves,inactive_replier_moves,inactive_reactor_moves,inactive_inactive_moves
          3,0,0,1,0,0,0,0,0,0,0,2
    expect:
      rows:
        - creator_to_creator: 0.75
          creator_to_inactive: 0.25
          replier_to_replier: 1
          replier_to_inactive: 0
          inactive_to_creator: 0
          inactive_to_inactive: 1

  - name: roles_are_worth_the_reactions_they_draw_and_give
    description: >
      Two creator-months hold 4 posts and 2 replies, one replier-month 2 replies, and four reactor-months 8 reactions.
      `known`: 6 went to posts and 2 to replies, so v = (6/4, 2/4, 1), and the roles are worth (4 x 1.5 + 2 x 0.5) / 2
      = 3.5, 2 x 0.5 = 1 and 8/4 = 2. `partly`: 2 went to posts and 6 to unknown targets, which add 6/8 to both, so
      v = (1.25, 0.75, 1) and the roles are worth (5 + 1.5) / 2, 1.5 and 2. `none` has no reaction, so every role is
      worth 1. `viewers` has no member at all, and divides by no zero.
    model: feature_chains
    config: *not_in_a_package
    given:
      - input: ref('feature_windows')
        format: csv
        rows: |
          feature,population,creators,creator_months,replier_months,reactor_months,creator_posts,creator_replies,replier_replies,creator_reactions,replier_reactions,reactor_reactions,post_reactions,reply_reactions
          known,4,1,2,1,4,4,2,2,0,0,8,6,2
          partly,4,1,2,1,4,4,2,2,0,0,8,2,0
          none,2,1,2,1,0,4,2,2,0,0,0,0,0
          viewers,0,0,0,0,0,0,0,0,0,0,0,0,0
    expect:
      format: csv
      rows: |
        feature,creator_share,post_value,reply_value,creator_value,replier_value,reactor_value
        known,0.25,1.5,0.5,3.5,1,2
        partly,0.25,1.25,0.75,3.25,1.5,2
        none,0.5,0,0,1,1,1
        viewers,0,0,0,1,1,1

  - name: six_steps_drain_into_an_absorbing_state
    description: >
      In `chat`, half the members are creators, worth 4, of whom half lapse for good each month. The other half are
      reactors, worth 1, who stay. The score falls from 2 + 0.5 to 2/64 + 0.5 = 0.53125. `wiki` has viewers only: it
      scores 0, yet takes 6/8 of the weight.
    model: network_feature_health
    config: *not_in_a_package
    overrides:
      vars: {ebb_projection_steps: 6}
    given:
      - input: ref('feature_chains')
        format: sql
        rows: |
          select
              'n' as network_id, feature, 10 as score_index, mau,
              4 as creator_value, 0 as replier_value, 1 as reactor_value,
              share as creator_share, 0 as replier_share, share as reactor_share, 0 as inactive_share,
              0.5e0 as creator_to_creator, 0 as creator_to_replier, 0 as creator_to_reactor, 0.5e0 as creator_to_inactive,
              0 as replier_to_creator, 1 as replier_to_replier, 0 as replier_to_reactor, 0 as replier_to_inactive,
              0 as reactor_to_creator, 0 as reactor_to_replier, 1 as reactor_to_reactor, 0 as reactor_to_inactive,
              0 as inactive_to_creator, 0 as inactive_to_replier, 0 as inactive_to_reactor, 1 as inactive_to_inactive
          from (values ('chat', 2, sqrt(1) / 2), ('wiki', 6, 0)) as features (feature, mau, share)
      - input: ref('feature_windows')
        rows:
          - {network_id: n, score_index: 10, mau: 2}
          - {network_id: n, score_index: 10, mau: 6}
      - input: ref('network_windows')
        rows: [{network_id: n, score_index: 10, status: scored}]
      - input: ref('mau_trends')
        format: sql
        rows: select 'n' as network_id, 'chat' as feature, 10 as score_index, 'steady' as trend, 2 as earlier_mau
    expect:
      format: csv
      rows: |
        feature,weight,current_score,projected_score,projected_inactive_share
        chat,0.25,2.5,0.53125,0.4921875
        wiki,0.75,0,0,0

  - name: tiers_include_their_lower_bound_and_sigma_zero_is_severe
    description: >
      `quarter` has two features, which weigh in at 0.75 x 20 = 15 now and 0.25 x 4 = 1 later: ln 2 / ln 16 = 0.25.
      The next three have ln 2 / ln 4, ln 2 / ln 2 and ln 4 / ln 2. Each lies exactly on a bound. `zero` has sigma = 0,
      so its ratio is 0 whatever is projected. `young` has no ratio and no tier.
    model: network_health
    config: *not_in_a_package
    overrides:
      vars: {ebb_health_tier_bounds: [0.25, 0.5, 1, 2]}
    given:
      - input: ref('network_feature_health')
        format: csv
        rows: |
          network_id,score_month,weight,current_score,projected_score
          quarter,2024-01-01,0.75,20,0
          quarter,2024-01-01,0.25,0,4
          half,2024-01-01,1,3,1
          one,2024-01-01,1,1,1
          two,2024-01-01,1,1,3
          zero,2024-01-01,1,0,1
          young,2024-01-01,1,1,1
      - input: ref('network_windows')
        format: csv
        rows: |
          network_id,score_month,status
          quarter,2024-01-01,scored
          half,2024-01-01,scored
          one,2024-01-01,scored
          two,2024-01-01,scored
          zero,2024-01-01,scored
          young,2024-01-01,too_new
    expect:
      rows:
        - {network_id: quarter, health_ratio: 0.25, health_tier: High}
        - {network_id: half, health_ratio: 0.5, health_tier: Moderate}
        - {network_id: one, health_ratio: 1, health_tier: Low}
        - {network_id: two, health_ratio: 2, health_tier: No Risk}
        - {network_id: zero, health_ratio: 0, health_tier: Severe}
        - {network_id: young, health_ratio: null, health_tier: null}
