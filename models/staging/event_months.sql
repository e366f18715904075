-- One row per finished month of the events feed, without holes. is_observed is false where the whole feed is missing.
{{ config(enabled=ebb.scores_networks()) }}

with fed as (

    {{ ebb.fed_months(ref('event_profile')) }}

),

finished as (

    {{ ebb.finished_months('fed', 'max(last_day)') }}

)

select *, (select max(month_index) from fed) as last_fed_index from finished
