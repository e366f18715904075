-- One row per member and score month: whether they then fell silent in that network (null while unknown).
{{ config(enabled=ebb.scores_members()) }}

select network_id, user_id, score_month, churned from {{ ref('member_features') }}
