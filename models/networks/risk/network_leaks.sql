-- At most one row per scored network and score month: the role and feature that lose the most members beyond their peers' rate.
{{ config(enabled=ebb.scores_networks()) }}

{%- set pairs = [] %}
{%- for role in ebb.roles() %}{% do pairs.append((role, 'inactive')) %}{% endfor %}

with {{ ebb.compare_with_peers(ref('network_standings'), pairs) }},

rates as (

    {%- for role in ebb.roles() %}
    select
        network_id,
        score_index,
        feature,
        '{{ role }}s' as leavers,
        {{ role }}_moves as moves,
        {{ role }}_to_inactive as rate,
        peers_{{ role }}_to_inactive as peer_rate,
        {{ role }}_peers as peers
    from compared
    where {{ role }}_to_inactive - peers_{{ role }}_to_inactive >= 0.1
    {{ 'union all' if not loop.last }}
    {%- endfor %}

),

ranked as (

    select
        *,
        row_number() over (
            partition by network_id, score_index order by moves * (rate - peer_rate) desc, feature, leavers
        ) as leak_rank
    from rates
    -- Two standard errors above the peers' rate.
    where moves * power(rate - peer_rate, 2) >= 4 * peer_rate * (1 - peer_rate)

)

select network_id, score_index, feature, leavers, rate, peer_rate, peers
from ranked
where leak_rank = 1
