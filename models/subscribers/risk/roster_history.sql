-- One row per score month, subscriber and attribute, as the roster stood at that month's first run. It cannot be rebuilt.
{{ config(enabled=ebb.ranks_subscribers() and ebb.has_roster()) }}

with today as (

    {{ ebb.roster_today() }}

)

{{ ebb.newly_published('today', scored='true') }}
