-- One row per cohort, model and month: how subscriber_energy's predictions fared, beside the best that was possible.
{{ config(enabled=ebb.ranks_subscribers()) }}

with predictions as (

    {%- for diffusion in ebb.diffusion_models() %}
    select
        judged.cohort,
        choices.model,
        months.score_month,
        judged.churned,
        diffused.{{ diffusion.name }} > choices.threshold as is_flagged
    from {{ ref('ranked_nodes') }} as judged
    inner join {{ ref('diffused_energies') }} as diffused on judged.node = diffused.node
    inner join {{ ref('call_score_months') }} as months on judged.score_index = months.score_index
    inner join {{ ref('diffusion_choices') }} as choices
        on months.score_month = choices.score_month and choices.model = '{{ diffusion.name }}'
    where judged.churned is not null
    {{ 'union all' if not loop.last }}
    {%- endfor %}

),

counts as (

    select
        cohort,
        model,
        score_month,
        {{ ebb.total('1', 'not is_flagged and not churned') }} as true_negatives,
        {{ ebb.total('1', 'not is_flagged and churned') }} as false_negatives,
        {{ ebb.total('1', 'is_flagged and not churned') }} as false_positives,
        {{ ebb.total('1', 'is_flagged and churned') }} as true_positives
    from predictions
    group by grouping sets ((cohort, model, score_month), (cohort, model))

),

measured as (

    select *, {{ ebb.precision_recall_f() }} from counts

)

select
    measured.*,
    best.f_measure as best_f_measure,
    measured.f_measure / best.f_measure as share_of_best
from measured
left join {{ ref('report_diffusion_steps') }} as best
    on
        measured.cohort = best.cohort
        and measured.model = best.model
        and measured.score_month is not distinct from best.score_month
        and best.is_best
