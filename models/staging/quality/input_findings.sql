-- One row per input and finding, the fatal ones included. The hook stops the run for those, before anything that is kept is replaced.
{{ config(post_hook="{{ ebb.check_inputs(this) }}") }}
-- depends_on: {{ ref('input_ids') }}, {{ ref('feed_history') }}

select * from {{ ref('row_findings') }}
union all
select * from {{ ref('month_findings') }}
union all
select * from {{ ref('id_findings') }}
union all
select input, 'cannot refresh', 0, refusal from {{ ref('feed_plan') }} where refusal is not null

{%- if target.type == 'duckdb' %}
union all
select input, 'duplicate file', 0, string_agg(parse_filename(file) || ' repeats ' || parse_filename(duplicate_of), ', ' order by file)
from {{ ref('input_files') }}
where duplicate_of is not null
group by input
{%- endif %}

{%- if ebb.scores_networks() and ebb.past('network_flows') and not ebb.is_demo() and not ebb.setting('drop_history') %}
union all
select 'events', 'another feed', 0, null
from (
    select distinct network_id from {{ ebb.past('network_flows') }} where month_index >= {{ ebb.planned('events', 'first_index') }}
) as counted
left join (select distinct id from {{ ref('input_ids') }} where role = 'network' and is_in_feed) as present on counted.network_id = present.id
having 2 * count(present.id) < count(*) and ({{ not flags.FULL_REFRESH }} or {{ ebb.planned('events', 'frozen_index') }} > 0)
{%- endif %}
