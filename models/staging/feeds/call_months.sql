-- One row per finished month from the first call on, without holes. is_observed is false where the calls are missing or
-- partial, and is_churn_observed where the churn list does not reach.
{{ config(enabled=ebb.scores_subscribers()) }}

select
    months.month_index,
    months.fault is null as is_observed,
    months.as_of,
    months.fault,
    months.row_count,
    months.last_fed_index,
    -- At the list's own rate, a silence in which ten would have left is no accident.
    min(churn.month_index) is not null
    and (
        max(churn.month_index) = months.month_index
        or sum(churn.row_count) * (months.month_index - max(churn.month_index))
        < 10 * (max(churn.month_index) - min(churn.month_index) + 1)
    ) as is_churn_observed
from {{ ref('feed_calendar') }} as months
left join {{ ref('fed_months') }} as churn on churn.input = 'churn' and months.month_index >= churn.month_index
where months.input = 'calls'
group by months.month_index, months.fault, months.as_of, months.row_count, months.last_fed_index
