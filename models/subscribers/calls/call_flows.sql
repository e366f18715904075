-- One row per month, caller and callee: everything that later models need of the raw records, which it outlives.
-- A month serves several graphs, each with its own limit: long_calls_<n> is for the graph that ends n months later.
-- logged_by is 1 where the direction column shows the caller's own log, 2 for the callee's and 3 for both.
{{ config(enabled=ebb.scores_subscribers(), materialized='stored', post_hook="{{ ebb.record_count(ref('stored_counts')) }}") }}
-- depends_on: {{ ref('feed_ledger') }}
{% do ebb.check_scratch(ref('call_rows')) %}

{%- set merges = ebb.ids_merge(['subscriber']) %}

select
    month_index,
    caller_id,
    callee_id,
    {{ ebb.total('row_count - repeats') if merges else 'row_count - repeats' }} as events,
    {%- for name in ebb.call_measures() %}
    {{ ebb.total(name) if merges else name }} as {{ name }},
    {%- endfor %}
    {{ 'bit_or(logged_by)' if merges else 'logged_by' }} as logged_by,
    {{ 'max(last_day)' if merges else 'last_day' }} as last_day
from {{ ref('checked_calls') }}
where finding is null and {{ 'true group by month_index, caller_id, callee_id having sum(row_count - repeats) > 0' if merges else 'row_count > repeats' }}
{{ ebb.and_kept_rows(
    ['month_index', 'caller_id', 'callee_id', 'events'] + ebb.call_measures() + ['logged_by', 'last_day'],
    'month_index < ' ~ ebb.planned('calls', 'first_index')
) }}
