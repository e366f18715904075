-- One row per usable call or message in the months that this run counts. It reads the feed again, so only a study uses it.
{{ config(enabled=ebb.scores_subscribers(), materialized='ephemeral') }}
-- depends_on: {{ ref('feed_ledger') }}

{%- set calls %}
    (
        select from_id as given_caller_id, to_id as given_callee_id, month_index, answered_seconds
        from ({{ ebb.feed_rows('calls', ebb.input_parts('calls')) }}) as calls
        where is_used and not is_repeat
    )
{%- endset %}

select caller_id, callee_id, month_index, answered_seconds
from ({{ ebb.with_ids(calls, {'caller_id': 'subscriber', 'callee_id': 'subscriber'}) }}) as checked
where finding is null and caller_id != callee_id
