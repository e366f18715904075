-- One row per number of months before the score month: the mean ratio then of those that churned, and of the rest.
{{ config(enabled=ebb.scores_networks()) }}

with totals as (

    select
        months_before,
        {{ ebb.total(1, 'churned') }} as churners,
        {{ ebb.total(1, 'not churned') }} as survivors,
        {{ ebb.exact_sum('case when churned then earlier_ratio end') }} as churner_total,
        {{ ebb.exact_sum('case when not churned then earlier_ratio end') }} as survivor_total
    from {{ ref('ratio_histories') }}
    where churned is not null
    group by months_before

)

select
    months_before,
    churners,
    survivors,
    churner_total / churners as churner_ratio,
    survivor_total / survivors as survivor_ratio,
    survivor_total / survivors - churner_total / churners as gap
from totals
