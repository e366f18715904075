-- feed_history, corrected by what checking the ids found: each such finding takes its rows from the sound ones.
with found as (

    select * from {{ ref('id_tally') }}

),

moved as (

    select input, month_index, finding, false as is_used, row_count, {{ ebb.to_text('null') }} as example
    from found
    where finding is not null
    union all
    select input, month_index, 'repeat', false, repeats, null from found where finding is null and repeats > 0
    union all
    select input, month_index, 'ids differ in case', true, twin_rows, nullif(twins, '') from found where finding is null and twin_rows > 0

),

corrections as (

    select input, month_index, finding, is_used, row_count, example from moved
    union all
    select input, month_index, null, true, -row_count, null from moved

),

by_id as (

    select corrections.*
    from corrections
    inner join {{ ref('feed_plan') }} as plan on corrections.input = plan.input and corrections.month_index >= plan.first_index
    union all
    select stored.input, stored.month_index, stored.finding, stored.is_used, stored.row_count, stored.example
    from {{ ref('last_ledger') }} as stored
    inner join {{ ref('feed_plan') }} as plan on stored.input = plan.input and stored.month_index < plan.first_index
    where stored.is_by_id
    union all
    -- Both readings of a month must have seen the same rows.
    select input, month_index, 'changed during the run', false, 0, {{ ebb.month_name('month_index') }}
    from (
        select input, month_index, row_count from found
        union all
        select input, month_index, -row_count from {{ ref('feed_batches') }}
    ) as readings
    group by input, month_index
    having sum(row_count) != 0

)

select
    input, month_index, finding, is_used, row_count, example, other_example, answered_seconds, checksum, day_bits, false as is_by_id
from {{ ref('feed_history') }}
union all
select input, month_index, finding, is_used, row_count, example, null, null, null, null, true from by_id
