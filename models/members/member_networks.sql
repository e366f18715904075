-- One row per network and score month with members: how well it has kept them lately, and how far their outcomes can be seen.
{{ config(enabled=ebb.scores_members()) }}

{%- set silent_months = ebb.setting('member_silent_months') %}
{%- set recent = 'order by month_index rows ' ~ (ebb.recent_months() - 1) ~ ' preceding' %}
{%- set earlier = 'range between ' ~ (ebb.recent_months() - 1) ~ ' preceding and 1 preceding' %}
{%- set unobserved_index = ebb.month_index(ebb.add_days('networks.observed_until', 1)) %}

with feed as (

    select
        month_index + 1 as score_index,
        {%- for name, months in {'next_observed': 1, 'later_observed': silent_months}.items() %}
        count(case when is_observed then 1 end) over (
            order by month_index rows between 1 following and {{ months }} following
        ) as {{ name }},
        {%- endfor %}
        count(case when is_observed then 1 end) over (order by month_index) as observed_so_far,
        count(case when is_observed then 1 end) over ({{ recent }}) as observed_lately,
        count(*) over ({{ recent }}) as fed_lately
    from {{ ref('event_months') }}

),

counted as (

    select network_id, score_index, count(*) as members, {{ ebb.total(1, 'next_index = score_index') }} as returners
    from {{ ref('member_activity') }}
    group by network_id, score_index

),

pooled as (

    -- An earlier month's returners came back before this score month began.
    select
        network_id,
        score_index,
        later_observed,
        observed_lately,
        fed_lately,
        sum(returners * next_observed) over (partition by network_id order by score_index {{ earlier }}) as kept,
        sum((members - returners) * next_observed) over (partition by network_id order by score_index {{ earlier }}) as missed,
        observed_so_far + 1 - min(observed_so_far) over (partition by network_id) as record_months
    from counted
    inner join feed using (score_index)

)

select
    pooled.network_id,
    pooled.score_index,
    {{ ebb.month_date('pooled.score_index') }} as score_month,
    cast(pooled.record_months as integer) as record_months,
    cast(least(pooled.record_months, pooled.observed_lately) as integer) as recent_months,
    pooled.observed_lately < pooled.fed_lately as has_gap,
    -- Two of each are added, so that a network with no past is an even bet.
    ln({{ ebb.ratio('2 + coalesce(pooled.kept, 0)', '2 + coalesce(pooled.missed, 0)') }}) as retention_log_odds,
    case
        when
            pooled.later_observed = {{ silent_months }}
            and coalesce(pooled.score_index + {{ silent_months }} <= {{ unobserved_index }}, true)
            then pooled.score_index + {{ silent_months }}
    end as known_index
from pooled
left join {{ ref('input_networks') }} as networks on pooled.network_id = networks.network_id
-- In a month that its own feed does not cover in full, all of a network's members would seem to be fading.
where coalesce(pooled.score_index <= {{ unobserved_index }}, true)
