-- One row per role and id as written, in a list, in the rows just read or in the counts that are kept, with its tidy form.
-- Every check on ids runs here, once for each, and not once for each row.
{{ config(materialized='scratch') }}

with written as (

    select
        case when input in ('networks', 'cancellations') then 'network' else 'subscriber' end as role,
        given_id as given,
        0 as in_feed
    from {{ ref('list_rows') }}
    union all
    select 'member', given_id, 0 from {{ ref('list_rows') }} where input in ('excluded', 'erased')

    {%- for input, rows, roles in [
        ('events', 'member_bits', ebb.event_roles()),
        ('calls', 'call_rows', {'caller_id': 'subscriber', 'callee_id': 'subscriber'}),
    ] if ebb.given_inputs([input]) %}
    {%- set kept = ebb.past(ebb.feed(input).flows) %}
    {%- for column, role in roles.items() %}
    union all
    select '{{ role }}', given, 1 from (select distinct given_{{ column }} as given from {{ ref(rows) }}) as read_ids
    {%- if kept and role in ('network', 'subscriber') %}
    union all
    select '{{ role }}', given, 1
    from (select distinct {{ column }} as given from {{ kept }} where month_index < {{ ebb.planned(input, 'first_index') }}) as kept_ids
    {%- endif %}
    {%- endfor %}
    {%- endfor %}

)

select
    role,
    given,
    max(in_feed) = 1 as is_in_feed,
    case
        when role = 'feature' then coalesce({{ ebb.read_label({'sql': 'given'}) }}, 'all')
        else {{ ebb.read_id({'sql': 'given', 'kind': 'text'}) }}
    end as tidy
from written
group by role, given
-- depends_on: {{ ref('feed_plan') }}
