-- One row per month and distance from the nearest seed: how many churned.
{{ config(enabled=ebb.ranks_subscribers()) }}

{%- set far = 5 %}

with placed as (

    select
        score_month,
        churned,
        case
            when features.node is null then 'no tie'
            when seed_hops is null then 'no path'
            when seed_hops >= {{ far }} then '{{ far }}+'
            else {{ ebb.to_text('seed_hops') }}
        end as hops
    from {{ ref('subscriber_features') }} as features
    left join {{ ref('graph_reach') }} as reach on features.node = reach.node
    where churned is not null and not is_next

)

select
    score_month,
    hops,
    count(*) as n,
    {{ ebb.total('1', 'churned') }} as churners,
    {{ ebb.ratio(ebb.total('1', 'churned'), 'count(*)') }} as churn_rate
from placed
group by grouping sets ((score_month, hops), (hops))
