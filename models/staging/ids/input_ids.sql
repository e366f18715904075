-- One row per role and id as written: the id that ebb uses, why its rows are left out, and the ids that differ from it only in case.
{{ config(materialized='scratch') }}

{%- set placeholders = '[\\[(<]?(deleted|anonymous|unknown|withheld|restricted|unavailable|null|n/a)[\\])>]?' %}
{%- set anyone_erased = ebb.rows_of('select 1 from ' ~ ref('erased_ids') ~ ' as erased limit 1', ref('erased_ids')) %}

with ids as (

    select * from {{ ref('read_ids') }}

),

excluded_ids as (

    select distinct role, id
    from ids
    where role in ('member', 'subscriber') and given in (select given_id from {{ ref('list_rows') }} where input = 'excluded')

),

twins as (

    select role, lower(id) as folded, min(id) || ' and ' || max(id) as example
    from ids
    where is_in_feed and lower(id) in (select lower(id) from ids as cased where id != lower(id))
    group by role, lower(id)
    having min(id) != max(id)

),

judged as (

    select
        ids.*,
        case
            when ids.role = 'feature' then null
            when {{ ebb.is_damaged_id({'kind': 'text'}, 'ids.given') }} then 'damaged id'
            when ids.role = 'network' then case when ids.id is null then 'no id' end
            when ids.id is null or {{ ebb.matches('lower(ids.id)', placeholders) }} then 'nobody'
            {%- if anyone_erased %}
            when {{ ebb.was_erased('ids.id') }} then 'erased id'
            {%- endif %}
            when excluded_ids.id is not null then 'excluded id'
        end as finding,
        -- No person's id is shown.
        case when ids.role in ('network', 'feature') then twins.example when twins.example is not null then '' end as twins
    from ids
    left join excluded_ids on ids.role = excluded_ids.role and ids.id = excluded_ids.id
    left join twins on ids.role = twins.role and lower(ids.id) = twins.folded

)

select *, is_in_feed and (finding is not null or twins is not null or id != given) as is_odd from judged
