-- One row per feed and month to read, with its usable rows and its batch. Batches of a few million rows are reduced fastest.
-- But each reads the whole of a source that cannot skip to its months: text allows one such reading, and others eight.
with sources as (

    select sources.input, sources.source, sources.month_index, sources.row_count
    from {{ ref('feed_sources') }} as sources
    inner join {{ ref('feed_plan') }} as plan on sources.input = plan.input and sources.month_index >= plan.read_index
    where sources.is_used

),

months as (

    select input, month_index, {{ ebb.total('row_count') }} as row_count from sources group by input, month_index

)

{%- if target.type == 'duckdb' %},

limits as (

    select input, min(case when reader not like '%read_parquet%' then 1 when not coalesce(is_in_order, false) then 8 end) as most_batches
    from (select input, source as file from sources group by input, source having count(distinct month_index) > 2) as long_sources
    left join {{ ref('input_files') }} using (input, file)
    group by input

)

select
    months.*,
    floor(
        (sum(row_count) over (partition by input order by month_index) - row_count)
        / greatest(2000000, sum(row_count) over (partition by input) / most_batches)
    ) as batch
from months
left join limits using (input)
{%- else %}

select *, 0 as batch from months
{%- endif %}
