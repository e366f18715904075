-- One row per input and finding: what was left out or distrusted, and why.
select
    {{ ebb.to_text('input') }} as input,
    {{ ebb.to_text('finding') }} as finding,
    cast(row_count as bigint) as row_count,
    {{ ebb.to_text('example') }} as example
from {{ ref('input_findings') }}
