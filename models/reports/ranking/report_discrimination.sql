-- One row per population, cohort, scorer and month (null: all): how well the scorer ranks churners above the rest.
{{ config(enabled=ebb.has_reports()) }}
{{ ebb.keep_other_half() }}

with sums as (

    select
        population,
        cohort,
        scorer,
        score_month,
        max(all_n) as n,
        max(all_churners) as churners,
        -- A churner wins against each survivor below and draws with each in the same tie. Doubled, to stay whole.
        {{ ebb.total('churners * (2 * (all_n - all_churners - flagged + caught) + n - churners)') }} as doubled_wins,
        {{ ebb.exact_sum('case when churners > 0 then ' ~ ebb.ratio('churners * caught', 'flagged') ~ ' end') }}
            as precision_total,
        max(abs({{ ebb.recall() }} - {{ ebb.false_positive_rate() }})) as ks
    from {{ ref('score_steps') }}
    group by population, cohort, scorer, score_month

)

select
    population,
    cohort,
    scorer,
    score_month,
    n,
    churners,
    {{ ebb.ratio('doubled_wins', '2 * churners * (n - churners)', otherwise='null') }} as auc,
    case when churners < n then precision_total / churners end as average_precision,
    ks
from sums
