-- One row per variant and model: the best K, T and F-measure in hindsight, and how far the variant moves F.
{{ config(enabled=ebb.studies_sensitivity()) }}

with cuts as (

    {{ ebb.ranked_cuts(ref('variant_sweep')) }}

),

best as (

    select * from cuts where step_rank = 1 and not is_pooled

)

select
    variants.variant,
    best.model,
    variants.score_month,
    variants.min_edge_events,
    variants.long_call_seconds,
    variants.spreading_factor,
    best.true_positives + best.false_negatives as churners,
    best.steps,
    best.threshold,
    best.f_measure,
    best.f_measure / baseline.f_measure - 1 as f_change,
    cast(rank() over (partition by variants.variant order by best.f_measure desc) as integer) as model_rank
from best
inner join {{ ref('variant_settings') }} as variants on best.cohort = variants.variant
left join best as baseline on best.model = baseline.model and baseline.cohort = 'baseline'
