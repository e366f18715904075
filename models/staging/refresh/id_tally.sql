-- One row per feed, month just read and finding about its ids (null for sound ones).
{%- set feeds = ebb.given_inputs(['events', 'calls']) %}

{%- for input in feeds or ['events'] %}
{{ 'union all' if not loop.first }}
select
    '{{ input }}' as input,
    month_index,
    finding,
    max(twins) as twins,
    {{ ebb.total('row_count') }} as row_count,
    {{ ebb.total('repeats') }} as repeats,
    {{ ebb.total('row_count - repeats', 'twins is not null') }} as twin_rows
from {{ ref('checked_' ~ input) if feeds else 'nothing' }} as checked
group by month_index, finding
{%- endfor %}
