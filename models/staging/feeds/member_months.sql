-- One row per network, member and finished month with any event. first_day and last_day are days of the month.
{{ config(enabled=ebb.scores_members(), materialized='ephemeral') }}

select
    *,
    {{ ebb.days_in('day_bits') }} as active_days,
    {{ ebb.first_day_in('day_bits') }} as first_day,
    {{ ebb.last_day_in('day_bits') }} as last_day
from {{ ref('member_flows') }}
where month_index in (select month_index from {{ ref('event_months') }})
