-- One row per member and score month that the reports judge, with a column per scorer. Higher is riskier.
{{ config(enabled=ebb.scores_members()) }}

with known as (

    select {{ ebb.ratio('least(count(churned), ' ~ ebb.most_judged_rows() ~ ')', 'count(churned)', otherwise=1) }} as sampled_share
    from {{ ref('member_outcomes') }}

),

drawn as (

    select outcomes.*, known.sampled_share
    from {{ ref('member_outcomes') }} as outcomes
    cross join known
    where outcomes.churned is not null and {{ ebb.lot('outcomes.user_id') }} < known.sampled_share * {{ ebb.lots() }}

)

select
    user_id,
    score_month,
    drawn.churned,
    drawn.sampled_share,
    risk.is_regular,
    risk.churn_probability,
    -risk.months_active as months_active,
    risk.days_silent as recency,
    -risk.events as low_usage
from {{ ref('member_risk') }} as risk
inner join drawn using (network_id, user_id, score_month)
