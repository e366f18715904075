-- One row per score month and diffusion model: the number of steps and the threshold in force, and where they come from.
{{ config(enabled=ebb.ranks_subscribers()) }}

with published as (

    {%- for diffusion in ebb.diffusion_models() %}
    select
        '{{ diffusion.name }}' as model,
        {{ ebb.fixed_steps(diffusion) }} as steps,
        {{ ebb.to_double(diffusion.threshold) }} as threshold
    {{ 'union all' if not loop.last }}
    {%- endfor %}

),

-- Outcomes become known in the months' order, so the latest known month's pool holds exactly the known ones.
training as (

    select
        scored.score_index,
        count(*) as months,
        max(earlier.score_index) as last_index
    from {{ ref('call_score_months') }} as scored
    inner join {{ ref('call_score_months') }} as earlier on earlier.known_index <= scored.score_index
    where earlier.score_index in (select score_index from {{ ref('ranked_nodes') }})
    group by scored.score_index

),

stayers as (

    select months.score_index, {{ ebb.total('counts.stayers') }} as stayers
    from {{ ref('call_score_months') }} as months
    inner join (
        select score_index, count(*) as stayers from {{ ref('ranked_nodes') }} where cohort = 'all' and not churned group by score_index
    ) as counts on months.score_index >= counts.score_index
    group by months.score_index

),

-- Where energy tells little, flagging everyone has the best F-measure. Such a cut predicts nothing.
candidates as (

    select sweep.*
    from {{ ref('diffusion_sweep') }} as sweep
    left join stayers on sweep.score_index = stayers.score_index
    {%- if ebb.is_targeted() or ebb.setting('diffusion_steps') is not none %}
    inner join published on sweep.model = published.model and sweep.steps = published.steps
    {%- endif %}
    where sweep.cohort = 'all' and sweep.is_pooled and 2 * sweep.false_positives <= stayers.stayers

),

cuts as (

    {{ ebb.ranked_cuts('candidates') }}

)

select
    months.score_month,
    published.model,
    cast(coalesce(cuts.steps, published.steps) as integer) as steps,
    coalesce(cuts.threshold, published.threshold) as threshold,
    published.steps as fixed_steps,
    case when cuts.model is null then 0 else training.months end as training_months,
    coalesce(cuts.true_positives + cuts.false_negatives, 0) as training_churners,
    cuts.f_measure as training_f_measure
from {{ ref('call_score_months') }} as months
cross join published
left join training on months.score_index = training.score_index
left join cuts on training.last_index = cuts.score_index and published.model = cuts.model and cuts.step_rank = 1
