-- One row per network and score month with a ratio, at or above the MAU floor: the paper's variants and baselines.
{{ config(enabled=ebb.scores_networks()) }}

with weighted as (

    select
        network_id,
        score_month,
        {%- for measure in ['limit_score', 'active_share', 'projected_active_share', 'next_inactive_share'] %}
        {{ ebb.exact_sum('weight * ' ~ measure) }} as {{ measure }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('network_chain_diagnostics') }}
    group by network_id, score_month

),

folds as (

    -- Ordered by hash, so that ids which follow a pattern do not put like networks together.
    select network_id, row_number() over (order by {{ ebb.to_text('md5(network_id)') }}) % 5 as fold
    from {{ ref('network_outcomes') }}
    group by network_id

),

measured as (

    select
        weighted.*,
        outcomes.churned,
        folds.fold,
        health.mau,
        health.health_ratio,
        health.current_score,
        health.projected_score,
        windows.mean_mau,
        windows.history_months,
        {{ ebb.ratio('months.newcomers', 'months.contributors') }} as new_member_rate
    from {{ ref('network_outcomes') }} as outcomes
    inner join folds on outcomes.network_id = folds.network_id
    inner join weighted on outcomes.network_id = weighted.network_id and outcomes.score_month = weighted.score_month
    inner join {{ ref('network_health') }} as health
        on outcomes.network_id = health.network_id and outcomes.score_month = health.score_month
    inner join {{ ref('network_windows') }} as windows
        on outcomes.network_id = windows.network_id and outcomes.score_month = windows.score_month
    inner join {{ ref('network_months') }} as months
        on windows.network_id = months.network_id and windows.score_index - 1 = months.month_index
    where health.health_ratio is not null

)

select
    *,
    ln({{ ebb.to_double('mau') }}) as log_mau,
    {{ ebb.health_ratio('current_score', 'limit_score') }} as eigenvector_ratio,
    {{ ebb.health_ratio('active_share', 'projected_active_share') }} as uniform_ratio,
    {{ ebb.health_ratio(
        'current_score', 'projected_score * power(1 + new_member_rate, ' ~ ebb.setting('projection_steps') ~ ')'
    ) }} as growth_ratio
from measured
