-- Fails for each feed whose newest usable row is more than ebb_max_age_days old. `dbt source freshness` cannot see files.
{{ config(enabled=ebb.setting('max_age_days') is not none, tags=['freshness']) }}

select input, max(last_day) as last_day
from (
    select input, {{ ebb.add_days(ebb.month_date('month_index'), ebb.last_day_in('day_bits') ~ ' - 1') }} as last_day
    from {{ ref('feed_history') }}
    where is_used
) as months
group by input
having max(last_day) < {{ ebb.add_days(ebb.today(), -(ebb.setting('max_age_days') or 0)) }}
