-- call_rows with their ids as ebb reads them, and what is wrong with those.
{{ config(enabled=ebb.scores_subscribers(), materialized='ephemeral') }}

select
    {%- for name in ['month_index', 'caller_id', 'callee_id', 'row_count', 'repeats', 'logged_by', 'last_day', 'twins'] + ebb.call_measures() %}
    {{ name }},
    {%- endfor %}
    coalesce(finding, case when caller_id = callee_id then 'self-call' end) as finding
from ({{ ebb.with_ids(ref('call_rows'), {'caller_id': 'subscriber', 'callee_id': 'subscriber'}) }}) as calls
