-- One row per population, cohort, scorer, month (null: all) and fifth percentile: the churners among each month's riskiest.
{{ config(enabled=ebb.has_reports()) }}
{{ ebb.keep_other_half() }}

with boundaries as (

    -- The ties in which a twentieth of the month ends.
    select * from {{ ref('score_steps') }}
    where score_month is not null and (20 * flagged) % all_n < 20 * n

),

months as (

    select
        population,
        cohort,
        scorer,
        score_month,
        percentile,
        all_n,
        all_churners,
        -- A tie that the cut splits gives up its churners pro rata.
        caught - {{ ebb.ratio('churners * (100 * flagged - percentile * all_n)', '100 * n') }} as captured
    from boundaries
    cross join (select 5 * twentieth as percentile from {{ ebb.numbers(1, 20, 'twentieth') }} as twentieths) as cuts
    where 100 * (flagged - n) < percentile * all_n and percentile * all_n <= 100 * flagged

),

periods as (

    select * from months

    union all

    select
        population,
        cohort,
        scorer,
        cast(null as date) as score_month,
        percentile,
        {{ ebb.total('all_n') }} as all_n,
        {{ ebb.total('all_churners') }} as all_churners,
        {{ ebb.exact_sum('captured') }} as captured
    from months
    group by population, cohort, scorer, percentile

),

shares as (

    select *, case when all_churners between 1 and all_n - 1 then captured / all_churners end as captured_share
    from periods

)

select
    population,
    cohort,
    scorer,
    score_month,
    percentile,
    captured_share * 100 / percentile as lift,
    captured_share
from shares
