-- One row per network, member and finished month with any event. first_day and last_day are days of the month.
{{ config(enabled=ebb.scores_members()) }}

select
    network_id,
    user_id,
    month_index,
    max(user_name) as user_name,
    {{ ebb.total('event_count') }} as events,
    {%- for name, type in {'posts': 'post', 'replies': 'reply', 'reactions': 'reaction'}.items() %}
    {{ ebb.total('event_count', "event_type = '" ~ type ~ "'") }} as {{ name }},
    {%- endfor %}
    cast(count(distinct feature) as integer) as features,
    cast(count(distinct occurred_on) as integer) as active_days,
    cast(min(day(occurred_on)) as integer) as first_day,
    cast(max(day(occurred_on)) as integer) as last_day
from ({{ ebb.event_rows(none, true) }}) as events
where month_index in (select month_index from {{ ref('event_months') }})
group by network_id, user_id, month_index
