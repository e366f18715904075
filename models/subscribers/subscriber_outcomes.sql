-- One row per score month and subscriber who is ranked in it: whether they then churned (null while unknown).
{{ config(enabled=ebb.scores_subscribers(), post_hook="{{ ebb.check_targets(this) }}") }}

with months as (

    select * from {{ ref('call_score_months') }}

),

{%- if ebb.has_churn_list() %}

first_calls as (

    select subscriber_id, min(month_index) as first_index from {{ ref('subscriber_months') }} group by subscriber_id

),

known as (

    select months.score_index, first_calls.subscriber_id
    from first_calls
    inner join months on first_calls.first_index < months.score_index

    union

    select score_index, subscriber_id from {{ ref('graph_nodes') }}
    where subscriber_id in (select subscriber_id from {{ ref('customers') }})

    union

    -- A roster is today's: it cannot say that someone who never called was a customer in an earlier month.
    select months.score_index, roster.subscriber_id
    from {{ ref('input_subscribers') }} as roster
    inner join months on months.is_current and coalesce(roster.joined_on < months.score_month, true)

),

present as (

    select * from known
    where not exists (
        select 1 from {{ ref('subscriber_absences') }} as absences
        where
            absences.subscriber_id = known.subscriber_id
            and absences.start_index < known.score_index
            and coalesce(absences.return_index >= known.score_index, true)
    )

),

{%- else %}

present as (

    select month_index + 1 as score_index, subscriber_id from {{ ref('subscriber_months') }}

),

{%- endif %}

leavers as (

    select distinct subscriber_id, start_index from {{ ref('subscriber_absences') }} where is_churn

),

-- Someone who was kept still shows their warning signs for a while.
contacted as (

    select distinct subscriber_id, {{ ebb.month_index('contacted_on') }} + months_later as score_index
    from {{ ref('input_contacts') }}
    cross join {{ ebb.numbers(0, 2, 'months_later') }} as later

)

select
    present.subscriber_id,
    months.score_month,
    roster.segment,
    case when months.known_index is not null then leavers.subscriber_id is not null end as churned,
    contacted.subscriber_id is not null as was_contacted
from present
inner join months on present.score_index = months.score_index
left join {{ ref('input_subscribers') }} as roster on present.subscriber_id = roster.subscriber_id
left join leavers on present.subscriber_id = leavers.subscriber_id and present.score_index = leavers.start_index
left join contacted on present.subscriber_id = contacted.subscriber_id and present.score_index = contacted.score_index
{%- if ebb.setting('targets') == 'roster' %}
where roster.is_target
{%- elif ebb.setting('targets') == 'seed_neighbours' %}
inner join {{ ref('graph_nodes') }} as nodes
    on present.score_index = nodes.score_index and present.subscriber_id = nodes.subscriber_id
where nodes.node in ({{ ebb.seed_neighbours(ref('graph_links')) }})
{%- endif %}
