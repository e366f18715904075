-- One row per finished month from the first call on, without holes. is_observed is false where there is no call feed,
-- and is_churn_observed where the churn list does not reach.
{{ config(enabled=ebb.scores_subscribers()) }}

with fed as (

    {{ ebb.fed_months(ref('call_profile')) }}

),

churn_profile as (

    select * from {{ ref('list_profile') }} where input = 'churn'

),

churn as (

    {{ ebb.fed_months('churn_profile') }}

),

newest as (

    select last_day from fed
    union all
    select last_day from churn

),

finished as (

    {{ ebb.finished_months('fed', '(select max(last_day) from newest)') }}

),

coverage as (

    -- At the list's own rate, a silence in which ten would have left is no accident.
    select
        finished.month_index,
        min(churn.month_index) is not null
        and (
            max(churn.month_index) = finished.month_index
            or sum(churn.row_count) * (finished.month_index - max(churn.month_index))
            < 10 * (max(churn.month_index) - min(churn.month_index) + 1)
        ) as is_churn_observed
    from finished
    left join churn on finished.month_index >= churn.month_index
    group by finished.month_index

)

select
    finished.*,
    (select max(month_index) from fed) as last_fed_index,
    coverage.is_churn_observed
from finished
inner join coverage on finished.month_index = coverage.month_index
