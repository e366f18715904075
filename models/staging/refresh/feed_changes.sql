-- One row per feed and month that it holds now or held when it was last counted: its rows then and now.
{{ config(materialized='ephemeral') }}

with versions as (

    select input, month_index, finding, true as is_stored, is_fed, row_count, checksum, day_bits
    from {{ ref('last_ledger') }}
    where not is_by_id
    union all
    select input, month_index, finding, false as is_stored, false as is_fed, row_count, checksum, day_bits
    from {{ ref('feed_sources') }}

),

months as (

    select
        input,
        month_index,
        {{ ebb.total('1', 'is_fed') }} > 0 as is_fed,
        {%- for version, is_it in {'stored': 'is_stored', 'raw': 'not is_stored'}.items() %}
        {{ ebb.total('row_count', is_it) }} as {{ version }}_rows,
        {{ ebb.total('coalesce(checksum, 0)', is_it) }} as {{ version }}_checksum,
        {{ ebb.add_days(ebb.month_date('month_index'), ebb.first_day_in('bit_or(case when ' ~ is_it ~ ' then day_bits end)') ~ ' - 1') }}
            as {{ version }}_day{{ ',' if not loop.last }}
        {%- endfor %}
    from versions
    where month_index >= {{ 1900 * 12 }} and coalesce(finding, '') != 'future time'
    group by input, month_index

),

sized as (

    select
        *,
        {{ ebb.ratio(
            'sum(stored_rows) over (partition by input) - stored_rows',
            'count(case when stored_rows > 0 then 1 end) over (partition by input) - 1', 'stored_rows'
        ) }} as usual_rows
    from months

)

select
    *,
    stored_rows != raw_rows or stored_checksum != raw_checksum as has_changed,
    -- Late rows can land in a month whose own have expired, so it is there only if most of it is. A month that is
    -- back to the usual size has been corrected.
    raw_rows > 0 and 2 * raw_rows >= least(stored_rows, usual_rows) as is_there
from sized
