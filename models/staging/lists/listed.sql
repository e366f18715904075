-- list_rows with their ids as ebb reads them, and each row's first finding. The erased list is not among them.
{{ config(materialized='scratch') }}

{%- set details = ['name', 'segment', 'value', 'is_target'] + ebb.input_columns('subscribers') | select('gt', 'attribute') | select('lt', 'b') | list %}

with identified as (

    select
        list_rows.*,
        ids.id,
        case
            when list_rows.finding is not null then list_rows.finding
            when ids.id is null then 'no id'
            when ids.finding = 'excluded id' and list_rows.input = 'excluded' then null
            else ids.finding
        end as first_finding
    from {{ ref('list_rows') }} as list_rows
    inner join {{ ref('input_ids') }} as ids
        on
            list_rows.given_id = ids.given
            and ids.role = case when list_rows.input in ('networks', 'cancellations') then 'network' else 'subscriber' end
    where list_rows.input != 'erased'

),

compared as (

    select
        *,
        count(case when first_finding = 'withdrawn' then 1 end) over (partition by input, id) > 0 as is_withdrawn,
        count(case when first_finding is null and not is_remembered then 1 end) over (partition by input, id) > 0 as is_still_listed,
        min(case when first_finding is null and not is_remembered then day end) over (partition by input) as first_listed,
        row_number() over (
            partition by input, id, first_finding, is_remembered, case when input not in ('networks', 'subscribers') then day end order by day
        ) as delivery
    from identified

)

select
    input,
    id,
    day,
    {{ details | join(', ') }},
    example,
    coalesce(first_finding, case when delivery > 1 then 'repeat' end) as finding
from compared
-- A list that covers a remembered date, and gives its leaver another, has corrected it.
where not is_remembered or (
    first_finding is null and delivery = 1 and not is_withdrawn and not (is_still_listed and day >= first_listed)
)
