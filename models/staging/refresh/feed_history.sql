-- One row per feed, month, finding and duration, over the whole history: as stored where it is frozen, and as it is now elsewhere.
{%- set columns = 'input, month_index, finding, is_used, answered_seconds, row_count, checksum, day_bits, example, other_example' %}

select {{ columns }}
from {{ ref('last_ledger') }} as stored
inner join (select input, frozen_index from {{ ref('feed_plan') }}) as plan using (input)
where not is_by_id and month_index < frozen_index

union all

select {{ columns }}
from {{ ref('feed_sources') }} as sources
inner join (select input, frozen_index from {{ ref('feed_plan') }}) as plan using (input)
where row_count > 0 and coalesce(month_index >= frozen_index, true)
