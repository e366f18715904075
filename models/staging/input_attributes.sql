-- One row per subscriber and attribute: its text, and that text as a number and as a day where it is one.
{{ config(enabled=ebb.scores_subscribers()) }}
-- depends_on: {{ ref('list_profile') }}

select subscriber_id, attribute, label, try_cast(label as double) as number, try_cast(label as date) as day
from (
    select cast(null as text) as subscriber_id, cast(null as text) as attribute, cast(null as text) as label where false
    {%- for name in ebb.setting('subscriber_attributes') or [] %}
    union all
    select subscriber_id, {{ ebb.quoted(name) }}, max(attribute_{{ loop.index }}) from {{ ebb.used_rows('subscribers') }} as roster group by subscriber_id
    {%- endfor %}
) as attributes
