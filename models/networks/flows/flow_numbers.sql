-- A number for each network and feature, which makes every row to sort far smaller. Feature 0 is the whole network.
{{ config(enabled=ebb.scores_networks()) }}

select role, id, cast(row_number() over (partition by role order by id) as integer) as number
from (select distinct role, id from {{ ref('input_ids') }} where role in ('network', 'feature') and id is not null) as ids
union all
select 'feature' as role, '' as id, 0 as number
