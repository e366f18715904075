-- One row per judged network-month and each of the eight months before it in which the network had a ratio.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}

with lags as (

    select
        ablation.network_id,
        ablation.churned,
        ablation.health_ratio,
        ablation.log_mau,
        earlier.months_before,
        {{ ebb.month_index('ablation.score_month') }} - earlier.months_before as earlier_index
    from {{ ref('network_ablation') }} as ablation
    cross join {{ ebb.numbers(0, 8, 'months_before') }} as earlier

)

select
    lags.*,
    health.health_ratio as earlier_ratio
from lags
inner join {{ ref('network_health') }} as health
    on lags.network_id = health.network_id and lags.earlier_index = {{ ebb.month_index('health.score_month') }}
where health.health_ratio is not null
