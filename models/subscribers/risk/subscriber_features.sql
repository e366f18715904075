-- One row per row of subscriber_outcomes: what the risk model reads and a reason quotes, all from before the score month.
-- Without a churn list each has a twin, is_next, whose outcome is that of the month after, if they stayed for it.
{{ config(enabled=ebb.ranks_subscribers()) }}

with feed as (

    select * from {{ ref('call_months') }}

),

months as (

    select
        scored.score_index,
        scored.score_month,
        scored.known_index,
        count(case when feed.is_observed then 1 end) as feed_months,
        -- Silence can be seen only as far back as the feed runs unbroken.
        coalesce(max(case when not feed.is_observed then feed.month_index + 1 end), min(feed.month_index)) as unbroken_index
    from {{ ref('call_score_months') }} as scored
    inner join feed on feed.month_index < scored.score_index
    group by scored.score_index, scored.score_month, scored.known_index

),

ranked as (

    select
        outcomes.subscriber_id,
        outcomes.segment,
        months.*,
        case when not outcomes.was_contacted then outcomes.churned end as churned
    from {{ ref('subscriber_outcomes') }} as outcomes
    inner join months on outcomes.score_month = months.score_month

),

activity as (

    select
        subscriber_id,
        month_index,
        events as volume,
        late_events,
        cast(null as integer) as active_days,
        cast(extract(day from last_day) as integer) as last_day,
        callees as breadth
    from {{ ref('subscriber_months') }}

),

used as (

    {{ ebb.activity_figures('activity', ['subscriber_id'], 'feed', scored='ranked', keep=['late_events']) }}

),

leavers as (

    select months.score_index, feed.month_index, absences.subscriber_id
    from {{ ref('subscriber_absences') }} as absences
    inner join months
        on
            months.score_index - absences.churn_index between 1 and {{ ebb.lost_months() }}
            and coalesce(absences.return_index >= months.score_index, true)
    inner join feed on feed.is_observed and months.score_index - feed.month_index between 1 and {{ ebb.recent_months() }}
    where absences.is_churn

),

-- The graph is months old and holds strong ties only. This sees new and weak ones too.
lost as (

    select leavers.score_index, flows.caller_id as subscriber_id, {{ ebb.total('flows.events') }} as lost_events
    from {{ ref('call_flows') }} as flows
    inner join leavers on flows.callee_id = leavers.subscriber_id and flows.month_index = leavers.month_index
    group by leavers.score_index, flows.caller_id

)

select
    ranked.subscriber_id,
    ranked.score_month,
    ranked.score_index,
    ranked.segment,
    horizons.ahead = 1 as is_next,
    {%- if ebb.has_churn_list() %}
    ranked.churned,
    ranked.known_index,
    {%- else %}
    case when horizons.ahead = 0 then ranked.churned when not ranked.churned then later.churned end as churned,
    ranked.known_index + horizons.ahead as known_index,
    {%- endif %}
    used.lifetime_months > 0 and ranked.unbroken_index < ranked.score_index as has_usage,
    {%- for figure in [
        'volume', 'breadth', 'earlier_months', 'earlier_active_months', 'earlier_volume', 'usual_volume', 'tenure_months', 'lifetime_months',
        'months_silent'
    ] %}
    used.{{ figure }},
    {%- endfor %}
    ranked.feed_months,
    used.days_silent as days_since_last,
    least(used.days_silent, {{ dbt.datediff(ebb.month_date('ranked.unbroken_index'), 'ranked.score_month', 'day') }}) as days_silent,
    coalesce(used.late_events, 0) as late_events,
    coalesce(lost.lost_events, 0) as lost_events,
    {%- for name in ebb.roster_attributes() %}
    coalesce(roster.attribute_{{ loop.index }}, 0) as attribute_{{ loop.index }},
    roster.times_{{ loop.index }},
    roster.label_{{ loop.index }},
    {%- endfor %}
    {{ 'roster.is_borrowed' if ebb.has_roster() else 'cast(null as boolean)' }} as is_roster_borrowed,
    nodes.node,
    coalesce(nodes.contacts, 0) as contacts,
    coalesce(nodes.seed_contacts, 0) as seed_contacts,
    {{ ebb.ratio('nodes.seed_strength', 'nodes.strength') }} as churned_neighbours,
    -- Clique energy is about -1 far from any seed, which is where someone without a tie stands too.
    {%- for diffusion in ebb.diffusion_models() %}
    coalesce(diffused.{{ diffusion.name }}_fixed - ({{ diffusion.untouched }}), 0) as {{ diffusion.name }},
    {%- endfor %}
    diffused.ssa_clique as energy
from ranked
inner join used on ranked.score_index = used.score_index and ranked.subscriber_id = used.subscriber_id
left join lost on ranked.score_index = lost.score_index and ranked.subscriber_id = lost.subscriber_id
left join {{ ref('initial_energies') }} as nodes on ranked.score_index = nodes.score_index and ranked.subscriber_id = nodes.subscriber_id
left join {{ ref('diffused_energies') }} as diffused on nodes.node = diffused.node
{%- if ebb.has_roster() %}
left join {{ ref('roster_terms') }} as roster on ranked.score_index = roster.score_index and ranked.subscriber_id = roster.subscriber_id
{%- endif %}
{%- if not ebb.has_churn_list() %}
left join ranked as later on ranked.score_index + 1 = later.score_index and ranked.subscriber_id = later.subscriber_id
{%- endif %}
cross join {{ ebb.numbers(0, 0 if ebb.has_churn_list() else 1, 'ahead') }} as horizons
