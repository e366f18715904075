-- One row per population, cohort, scorer and cut-off: at most 200 exact points of the ROC and precision-recall curves.
{{ config(enabled=ebb.has_reports()) }}
{{ ebb.keep_other_half() }}

with points as (

    select
        *,
        {{ ebb.recall() }} as recall,
        {{ ebb.false_positive_rate() }} as false_positive_rate,
        {{ ebb.recall(before=true) }} + {{ ebb.false_positive_rate(before=true) }} as travelled_before
    from {{ ref('score_steps') }}
    where score_month is null

)

select
    population,
    cohort,
    scorer,
    flagged,
    false_positive_rate,
    recall,
    {{ ebb.ratio('caught', 'flagged') }} as flagged_churn_rate
from points
-- The ROC curve travels 2 in all, up and across. Keeping a point per 0.01 leaves steep parts as fine as flat ones.
where floor(100 * (recall + false_positive_rate)) > floor(100 * travelled_before)
