-- One row per network and finished month with any event: its size, each member counted once. last_day is a day of the month.
-- Months that were frozen in stored format 1 have no events or days.
{{ config(enabled=ebb.scores_networks()) }}

select
    network_id,
    month_index,
    {{ ebb.total('mau', "feature = ''") }} as mau,
    {{ ebb.total('creators + repliers + reactors', "feature = ''") }} as contributors,
    {{ ebb.total('creators + repliers + reactors - known_members', "feature = ''") }} as newcomers,
    {{ ebb.total('events') }} as events,
    {{ ebb.days_in('bit_or(day_bits)') }} as active_days,
    {{ ebb.last_day_in('bit_or(day_bits)') }} as last_day
from {{ ref('network_flows') }}
where month_index in (select month_index from {{ ref('event_months') }})
group by network_id, month_index
