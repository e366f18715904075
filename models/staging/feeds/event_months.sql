-- One row per finished month of the events, without holes. is_observed is false where the feed is missing or partial.
{{ config(enabled=ebb.scores_networks()) }}

select month_index, fault is null as is_observed, as_of, fault, row_count, last_fed_index
from {{ ref('feed_calendar') }}
where input = 'events'
