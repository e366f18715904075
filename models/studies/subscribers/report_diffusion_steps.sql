-- One row per cohort, model, month and step: the best F-measure that any threshold gives, in hindsight.
{{ config(enabled=ebb.ranks_subscribers()) }}

with cuts as (

    {{ ebb.ranked_cuts(ref('diffusion_sweep')) }}

),

placed as (

    select *, max(score_index) over (partition by cohort) as last_index from cuts

)

select
    cohort,
    model,
    case when not is_pooled then {{ ebb.month_date('score_index') }} end as score_month,
    steps,
    threshold,
    true_positives + false_negatives as churners,
    {{ ebb.precision_recall_f() }},
    step_rank = 1 as is_best
from placed
where not is_pooled or score_index = last_index
