-- One row per feed and month to read, with its usable rows and its batch: about an eighth of a large feed.
-- Text gives no way to skip to a month, so a feed with a long text file is one batch.
with sources as (

    select sources.input, sources.source, sources.month_index, sources.row_count
    from {{ ref('feed_sources') }} as sources
    inner join {{ ref('feed_plan') }} as plan on sources.input = plan.input and sources.month_index >= plan.read_index
    where sources.is_used

),

months as (

    select input, month_index, {{ ebb.total('row_count') }} as row_count from sources group by input, month_index

)

select
    *,
    {%- if target.type == 'duckdb' %}
    case
        when input in (
            select input from sources
            where source in (select file from {{ ref('input_files') }} where reader not like '%read_parquet%')
            group by input, source
            having count(distinct month_index) > 2
        ) then 0
        else floor(
            (sum(row_count) over (partition by input order by month_index) - row_count)
            / greatest(2000000, sum(row_count) over (partition by input) / 8)
        )
    end
    {%- else %} 0 {% endif %} as batch
from months
