{# Recent activity is that of this many months: the last one, and the earlier ones that it is compared with. #}
{% macro recent_months() %}{{ return(6) }}{% endmacro %}


{#
    What any unit's own activity says before a score month. `activity` has one row per `unit` (a list of columns) and
    month_index with any activity: volume, active_days, last_day (of the month) and breadth, the last three null where
    unknown. `months` has every finished month_index, with is_observed. Only observed months count.

    There is a row for each unit active in the month before or, given `scored` (unit, score_index), for each of its rows:

        volume, active_days, breadth    last month's, or 0; and any columns in `keep`, or null
        earlier_months                  how many of the recent months before last were observed, since the unit's first
        earlier_active_months, earlier_volume     totals over those
        usual_volume                    their mean volume, or null if there are none
        tenure_months, lifetime_months  observed months since the unit's first, inclusive, and how many it was active in
        lifetime_days                   how many days it was active on
        months_silent, days_silent      whole months and days since it was last active, or null if unknown

    `also` maps further columns to window functions over the unit's months, which then share one sort with these.
#}
{% macro activity_figures(activity, unit, months, scored=none, keep=[], also={}) -%}
    {%- set key = unit | join(', ') %}
    {%- set by_month = 'partition by ' ~ key ~ ' order by month_index' %}
    {%- set so_far = '(' ~ by_month ~ ' rows unbounded preceding)' %}
    {%- set earlier = '(' ~ by_month ~ ' range between ' ~ (ebb.recent_months() - 1) ~ ' preceding and 1 preceding)' %}
    {%- set epoch = "date '1970-01-01'" %}
    with calendar as (

        select
            month_index,
            is_observed,
            cast({{ dbt.datediff(epoch, ebb.month_date('month_index'), 'day') }} as integer) as days_before,
            cast({{ dbt.datediff(epoch, ebb.month_date('month_index + 1'), 'day') }} as integer) as days_through,
            cast(count(case when is_observed then 1 end) over (order by month_index) as integer) as observed_through,
            cast(count(case when is_observed then 1 end) over (
                order by month_index range between {{ ebb.recent_months() - 1 }} preceding and 1 preceding
            ) as integer) as observed_earlier
        from {{ months }}

    ),

    active as (

        select {{ (unit + keep) | join(', ') }}, month_index, volume, active_days, last_day, breadth
        from {{ activity }}
        where month_index in (select month_index from calendar where is_observed)

    ),

    dated as (

        select *
        from active
        {%- if scored %}
        full join (select {{ key }}, score_index - 1 as month_index, true as is_scored from {{ scored }}) as wanted
            using ({{ key }}, month_index)
        {%- endif %}
        inner join calendar using (month_index)

    ),

    summed as (

        select
            *,
            count(volume) over {{ earlier }} as earlier_active_months,
            sum(volume) over {{ earlier }} as summed_volume,
            count(volume) over {{ so_far }} as lifetime_months,
            sum(active_days) over {{ so_far }} as all_days,
            {%- for name, function in also.items() %}
            {{ function }} over ({{ by_month }}) as {{ name }},
            {%- endfor %}
            observed_through + 1 - min(case when volume is not null then observed_through end) over {{ so_far }} as tenure,
            {%- if scored %}
            month_index - max(case when volume is not null then month_index end) over {{ so_far }} as months_silent,
            days_through - max(days_before + last_day) over {{ so_far }} as days_silent
            {%- else %}
            0 as months_silent,
            days_through - days_before - last_day as days_silent
            {%- endif %}
        from dated

    )

    {%- set earlier_months = 'least(observed_earlier, coalesce(tenure - case when is_observed then 1 else 0 end, 0))' %}

    select
        {{ (unit + keep + also | list) | join(', ') }},
        month_index + 1 as score_index,
        coalesce(volume, 0) as volume,
        case when volume is null then 0 else active_days end as active_days,
        case when volume is null then 0 else breadth end as breadth,
        {{ earlier_months }} as earlier_months,
        cast(earlier_active_months as integer) as earlier_active_months,
        cast(coalesce(summed_volume, 0) as bigint) as earlier_volume,
        {{ ebb.ratio('coalesce(summed_volume, 0)', earlier_months, 'null') }} as usual_volume,
        coalesce(tenure, 0) as tenure_months,
        cast(lifetime_months as integer) as lifetime_months,
        cast(coalesce(all_days, 0) as integer) as lifetime_days,
        months_silent,
        days_silent
    from summed
    {%- if scored %}
    where is_scored
    {%- endif %}
{%- endmacro %}


{# A term on the columns of activity_figures(), for a population's list. Give its prior, or replace any other key. #}
{% macro activity_term(name) %}
    {% set sql, sign, driver = {
        'level': ['ln(1 + volume)', -1, 'usage'],
        'fall': ['greatest(ln((1 + coalesce(usual_volume, 0)) / (1 + volume)), 0)', 1, 'trend'],
        'silence': ['sqrt(least(coalesce(days_silent, 15 + 30 * months_silent, 365), 365) / 30e0)', 1, 'recency'],
        'days_active': ['ln(1 + coalesce(active_days, 0))', -1, 'usage'],
        'months_active': ['earlier_active_months', -1, 'regularity'],
        'idle_share': [ebb.ratio('earlier_months - earlier_active_months', 'earlier_months'), 1, 'regularity'],
        'lifetime_days_active': ['ln(1 + lifetime_days)', -1, 'newness'],
        'tenure': ['ln(1 + tenure_months)', 0, 'newness'],
        'newness': ['case when tenure_months <= 1 then 1 else 0 end', 1, 'newness'],
        'reach': ['ln(1 + coalesce(breadth, 0))', -1, 'breadth'],
    }[name] %}
    {{ return(dict({'name': name, 'sql': sql, 'sign': sign, 'driver': driver}, **kwargs)) }}
{% endmacro %}
