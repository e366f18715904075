-- One row per network, feature and counted month: its members, by role and by where they came from.
{{ config(enabled=ebb.scores_networks(), materialized='ephemeral') }}

{%- set measures = ebb.member_measures(ebb.setting('lookback_months')) %}
{%- set histories = ebb.member_histories() %}

with members as (

    select network_number, feature_number, block, {{ histories | join(', ') }}
    from {{ ref('feature_members') }}

    union all

    select network_number, 0 as feature_number, block{% for months in histories %}, bit_or({{ months }}) as {{ months }}{% endfor %}
    from {{ ref('feature_members') }}
    group by network_number, user_id, block

),

roles as (

    select
        network_number,
        feature_number,
        block,
        seen_months,
        post_months as creator_months,
        reply_months & (~post_months) as replier_months,
        reaction_months & (~(post_months | reply_months)) as reactor_months,
        post_months | reply_months | reaction_months as active_months
    from members
    -- Members who add to the same counts then come together, and find them in the processor's cache.
    order by network_number, feature_number

),

measured as (

    select
        network_number,
        feature_number,
        block,
        {%- for name, months in measures.items() %}
        {{ months }} as {{ name }},
        {%- endfor %}
        seen_months
    from roles

)

select
    measured.network_number,
    measured.feature_number,
    months.month_index,
    {%- for name in measures %}
    count(nullif(measured.{{ name }} & months.month_bit, 0)) as {{ name }},
    {%- endfor %}
    count(*) as mau
from measured
inner join {{ ref('month_bits') }} as months
    on measured.block = months.block and (measured.seen_months & months.month_bit) != 0
where months.is_counted
group by measured.network_number, measured.feature_number, months.month_index
