-- One row per score month and subscriber with attributes: for each, the log of how much more often than average those
-- like them left in earlier months. A month from before the first roster borrows its values. It may teach, but is never
-- scored with them.
{{ config(enabled=ebb.ranks_subscribers() and ebb.has_roster(), post_hook="{{ ebb.mention_unused_attributes(this) }}") }}

{#- Added to the leavers seen and expected, so that a rare value says little. #}
{%- set cushion = 5 %}
{%- set months_ahead = ebb.month_index('rosters.day') ~ ' - months.score_index' %}

with today as (

    {{ ebb.roster_today() }}

),

rosters as (

    select * from today
    union all
    select score_month, as_of, subscriber_id, attribute, label, number, day
    from {{ ref('roster_history') }}
    where score_month not in (select distinct score_month from today)

),

taken as (

    select attribute, score_month, max(as_of) as as_of from rosters group by attribute, score_month

),

months as (

    select
        scored.score_month,
        scored.score_index,
        scored.known_index,
        taken.attribute,
        min(taken.score_month) as roster_month,
        min(taken.as_of) as as_of
    from {{ ref('call_score_months') }} as scored
    inner join taken on scored.score_month <= taken.score_month
    inner join {{ ref('call_score_months') }} as reached on taken.score_month = reached.score_month
    group by scored.score_month, scored.score_index, scored.known_index, taken.attribute

),

tenths as (

    select
        score_month,
        attribute,
        number,
        floor(10e0 * (sum(count(*)) over (partition by score_month, attribute order by number) - count(*))
            / sum(count(*)) over (partition by score_month, attribute)) as tenth
    from rosters
    where number is not null
    group by score_month, attribute, number

),

-- Alike means the same text, the same tenth of the numbers, or a day about as many months away: 0, 1-2, 3-6, 7-14...
placed as (

    select
        outcomes.subscriber_id,
        months.score_index,
        months.known_index,
        months.attribute,
        months.score_month < months.roster_month as is_borrowed,
        case when not outcomes.was_contacted then outcomes.churned end as churned,
        lasting.subscriber_id is not null as has_lasted,
        rosters.label,
        case
            when rosters.subscriber_id is null then 'absent'
            when rosters.day is not null
                then 'day ' || {{ ebb.to_text('cast(sign(' ~ months_ahead ~ ') * floor(ln(1.5 + abs(' ~ months_ahead ~ ')) / ln(2)) as integer)') }}
            when rosters.number is not null then 'tenth ' || {{ ebb.to_text('cast(tenths.tenth as integer)') }}
            else 'text ' || coalesce(rosters.label, '')
        end as band
    from {{ ref('subscriber_outcomes') }} as outcomes
    inner join months on outcomes.score_month = months.score_month
    left join rosters
        on months.roster_month = rosters.score_month and months.attribute = rosters.attribute and outcomes.subscriber_id = rosters.subscriber_id
    left join tenths on rosters.score_month = tenths.score_month and rosters.attribute = tenths.attribute and rosters.number = tenths.number
    left join {{ ref('subscriber_outcomes') }} as lasting
        on months.roster_month = lasting.score_month and outcomes.subscriber_id = lasting.subscriber_id
    {%- if ebb.has_churn_list() %}
    -- The month's own roster may already show who left in its first days.
    where not exists (
        select 1 from {{ ref('subscriber_absences') }} as absences
        where
            absences.subscriber_id = outcomes.subscriber_id
            and absences.start_index = months.score_index
            and months.score_month = months.roster_month
            and absences.left_on < months.as_of
    )
    {%- endif %}

),

bands as (

    select
        attribute,
        score_index,
        known_index,
        is_borrowed,
        band,
        count(churned) as outcomes,
        count(case when churned then 1 end) as leavers,
        count(case when has_lasted and not churned then 1 end) as stayers
    from placed
    group by attribute, score_index, known_index, is_borrowed, band

),

shares as (

    select
        *,
        {%- for count in ['outcomes', 'leavers', 'stayers'] %}
        {{ ebb.ratio(count, 'sum(' ~ count ~ ') over (partition by attribute, score_index)') }} as of_{{ count }},
        {%- endfor %}
        sum(leavers) over (partition by attribute, score_index) as all_leavers
    from bands

),

-- A borrowed value with fifty times the odds among leavers, such as a plan of "closed", is a record of their leaving.
trusted as (

    select * from (
        select
            *,
            count(
                case when is_borrowed and of_leavers >= 0.05 and of_leavers * (1 - of_stayers) > 50 * of_stayers * (1 - of_leavers) then 1 end
            ) over (partition by attribute, score_index) as leaks
        from shares
    ) as checked
    where leaks = 0 and band <> 'absent'

),

effects as (

    select
        trusted.attribute,
        trusted.score_index,
        trusted.band,
        coalesce({{ ebb.total('earlier.leavers') }}, 0) as seen,
        coalesce({{ ebb.exact_sum('earlier.of_outcomes * earlier.all_leavers') }}, 0) as expected
    from trusted
    left join trusted as earlier
        on trusted.attribute = earlier.attribute and trusted.band = earlier.band and trusted.score_index >= earlier.known_index
    group by trusted.attribute, trusted.score_index, trusted.band

)

select
    placed.subscriber_id,
    placed.score_index,
    {%- for name in ebb.roster_attributes() %}
    {%- set is_it = 'placed.attribute = ' ~ ebb.quoted(name) %}
    max(case when {{ is_it }} then ln((seen + {{ cushion }}) / (expected + {{ cushion }})) end) as attribute_{{ loop.index }},
    max(case when {{ is_it }} and seen >= {{ cushion }} then seen / expected end) as times_{{ loop.index }},
    max(case when {{ is_it }} then coalesce(placed.label, 'blank') end) as label_{{ loop.index }},
    {%- endfor %}
    count(case when placed.is_borrowed then 1 end) > 0 as is_borrowed
from placed
inner join effects on placed.attribute = effects.attribute and placed.score_index = effects.score_index and placed.band = effects.band
group by placed.subscriber_id, placed.score_index
