-- Up to three rows per scored network, for the latest month: the transitions that would raise its projected score most
-- if they stood at its peers' median or, without peers, where they stood before. This is a what-if on the chain, not a causal effect.
{{ config(enabled=ebb.scores_networks()) }}

{%- set steps = ebb.setting('projection_steps') %}
{%- set pairs = [] %}
{%- for pair in ebb.state_pairs() if pair[0] != pair[1] %}{% do pairs.append(pair) %}{% endfor %}
{%- set described = [
    'network_id', 'score_month', 'feature', 'from_state', 'to_state', 'moves_seen', 'probability', 'peer_probability',
    'peers'
] %}
{%- set values = ['creator_value', 'replier_value', 'reactor_value'] %}

with latest as (

    select * from {{ ref('network_standings') }}
    where score_index = (select max(month_index) + 1 from {{ ref('event_months') }})

),

{{ ebb.compare_with_peers('latest', pairs) }},

levers as (

    {%- for from_state, to_state in pairs %}
    select
        *,
        '{{ from_state }}' as from_state,
        '{{ to_state }}' as to_state,
        {{ from_state }}_moves as moves_seen,
        {{ from_state }}_to_{{ to_state }} as probability,
        peers_{{ from_state }}_to_{{ to_state }} as peer_probability,
        {{ from_state }}_peers as peers
    from compared
    -- The lever is to lose fewer members or to raise more to a higher state, never the reverse.
    where {{ from_state }}_to_{{ to_state }}
        {{ '<' if ebb.states().index(to_state) < ebb.states().index(from_state) else '>' }}
        peers_{{ from_state }}_to_{{ to_state }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}

),

altered as (

    -- The row's other moves keep their proportions. Where there were none, members stay as they are.
    select
        {{ (described + values) | join(', ') }},
        {%- for from_state, to_state in ebb.state_pairs() %}
        {%- set entry = from_state ~ '_to_' ~ to_state %}
        case
            when from_state != '{{ from_state }}' then {{ entry }}
            when to_state = '{{ to_state }}' then peer_probability
            else (1 - peer_probability) * {{ ebb.ratio(entry, '1 - probability', 1 if from_state == to_state else 0) }}
        end as {{ entry }},
        {%- endfor %}
        {{ ebb.states() | join('_share, ') }}_share
    from levers

),

{{ ebb.power_iteration('altered', steps, carried=described + values) }},

gains as (

    select
        what_if.*,
        health.projected_score,
        features.weight * ({{ ebb.engagement_score('projected') }} - features.projected_score) as projected_score_gain
    from step_{{ steps }} as what_if
    inner join {{ ref('network_feature_health') }} as features
        on what_if.network_id = features.network_id
        and what_if.feature = features.feature
        and what_if.score_month = features.score_month
    inner join {{ ref('network_health') }} as health
        on what_if.network_id = health.network_id and what_if.score_month = health.score_month

),

ranked as (

    select
        *,
        row_number() over (
            partition by network_id order by projected_score_gain desc, {{ ebb.to_text('feature') }}, from_state, to_state
        ) as lever_rank
    from gains
    -- Under 1% is not worth anyone's time, and next to nothing is rounding error.
    where projected_score_gain >= greatest(0.01 * projected_score, 1e-9)

)

select
    network_id,
    score_month,
    cast(lever_rank as integer) as lever_rank,
    {{ described[2:] | join(', ') }},
    projected_score,
    projected_score_gain
from ranked
where lever_rank <= 3
