{# The usable events from a month on, or from the feed's start where that is none. #}
{% macro event_rows(first_month, drops_repeats) %}
    {%- set seen = ebb.seen_in('events', ref('event_intake')) %}
    {%- if seen and not drops_repeats %}
        {%- do seen.update(findings=seen.findings | reject('eq', 'repeat') | list) %}
    {%- endif %}
    select
        network_id,
        feature,
        user_id,
        user_name,
        occurred_at as occurred_on,
        month_index,
        event_type,
        target_type,
        coalesce(cast(event_count as bigint), 1) as event_count
    from {{ ebb.used_rows('events', first_month, seen) }} as events
    where month_index >= greatest({{ first_month or 0 }}, (select min(month_index) from {{ ref('event_months') }}))
{% endmacro %}
