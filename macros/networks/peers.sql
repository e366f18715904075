{# A rate on fewer moves, or a median of fewer networks, is too noisy to show. #}
{% macro fewest_moves() %}{{ return(20) }}{% endmacro %}

{% macro fewest_peers() %}{{ return(5) }}{% endmacro %}


{#
    CTEs that end in `compared`: the chain of each feature in use, in each scored network of `signals`, beside its peers.

    Peers are the same feature in the same month, in networks of the same size band or, where those are too few, of any
    size. Where those are too few as well, the network's own previous window stands in. For each of the `pairs` of states,
    peers_<from>_to_<to> is their median, and null if there are too few moves to compare. <from>_peers says which they are.
#}
{% macro compare_with_peers(signals, pairs) -%}
    {%- set from_states = pairs | map('first') | unique | list %}
    {%- set min_mau = ebb.setting('min_mau') %}
    chains as (

        select
            feature_chains.*,
            signals.score_month,
            case
                {%- for multiple in [3, 10, 30, 100] %}
                when signals.mau < {{ multiple * min_mau }} then {{ loop.index }}
                {%- endfor %}
                else 5
            end as size_band
        from {{ ref('feature_chains') }} as feature_chains
        inner join {{ signals }} as signals
            on feature_chains.network_id = signals.network_id and feature_chains.score_index = signals.score_index
        where signals.status = 'scored' and feature_chains.mau > 0

    ),

    {%- for peers, keys in {'same_size': 'score_index, feature, size_band', 'any_size': 'score_index, feature'}.items() %}

    {{ peers }} as (

        select
            {%- for from_state, to_state in pairs %}
            percentile_cont(0.5) within group (
                order by case when {{ from_state }}_moves >= {{ ebb.fewest_moves() }} then {{ from_state }}_to_{{ to_state }} end
            ) as {{ from_state }}_to_{{ to_state }},
            {%- endfor %}
            {%- for state in from_states %}
            {{ ebb.total(1, state ~ '_moves >= ' ~ ebb.fewest_moves()) }} >= {{ ebb.fewest_peers() }} as has_{{ state }}_peers,
            {%- endfor %}
            {{ keys }}
        from chains
        group by {{ keys }}

    ),
    {%- endfor %}

    compared as (

        select
            {%- for from_state, to_state in pairs %}
            case
                when chains.{{ from_state }}_moves < {{ ebb.fewest_moves() }} then null
                when same_size.has_{{ from_state }}_peers then same_size.{{ from_state }}_to_{{ to_state }}
                when any_size.has_{{ from_state }}_peers then any_size.{{ from_state }}_to_{{ to_state }}
                when past.{{ from_state }}_moves >= {{ ebb.fewest_moves() }} then past.{{ from_state }}_to_{{ to_state }}
            end as peers_{{ from_state }}_to_{{ to_state }},
            {%- endfor %}
            {%- for state in from_states %}
            case
                when same_size.has_{{ state }}_peers then 'this size'
                when any_size.has_{{ state }}_peers then 'all sizes'
                else 'own past'
            end as {{ state }}_peers,
            {%- endfor %}
            chains.*
        from chains
        -- Every chain has its groups. As inner joins, PostgreSQL expects one row and works out the medians again for each.
        left join same_size
            on chains.score_index = same_size.score_index
            and chains.feature = same_size.feature
            and chains.size_band = same_size.size_band
        left join any_size on chains.score_index = any_size.score_index and chains.feature = any_size.feature
        left join {{ ref('feature_chains') }} as past
            on chains.network_id = past.network_id
            and chains.feature = past.feature
            and chains.score_index - {{ ebb.setting('lookback_months') }} = past.score_index

    )
{%- endmacro %}
