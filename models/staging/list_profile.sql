-- One row per small input and finding (null for sound rows), and for the churn list per month too.
{%- set lists = {'networks': 'network_id', 'churn': 'subscriber_id', 'subscribers': 'subscriber_id', 'excluded': 'id'} %}
{{ config(post_hook="{{ ebb.check_files(['networks', 'churn', 'subscribers', 'excluded']) }}") }}
-- depends_on: {{ ref('run_settings') }}

with listed as (

    {%- for input, id in lists.items() %}
    {{ 'union all' if not loop.first }}
    select
        '{{ input }}' as input,
        {{ id }} as id,
        {{ 'churned_at' if input == 'churn' else 'cast(null as date)' }} as listed_on,
        finding,
        example,
        is_used
    from ({{ ebb.checked_rows(input) }}) as checked_list
    {%- endfor %}

),

marked as (

    select
        input,
        listed_on,
        example,
        is_used,
        case
            when is_used and row_number() over (partition by input, id, is_used order by listed_on) > 1 then 'repeat'
            else finding
        end as finding
    from listed

)

select
    input,
    {{ ebb.month_index('listed_on') }} as month_index,
    finding,
    is_used,
    {{ ebb.profile_measures('listed_on') }}
from marked
group by 1, 2, 3, 4
