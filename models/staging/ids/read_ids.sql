-- given_ids, each with the id that ebb uses for it.
{{ config(materialized='ephemeral') }}

{%- if ebb.setting('phone_region') and not ebb.runs_python() and execute %}
{%- do ebb.stop('ebb_phone_region needs Python models, which PostgreSQL does not run. Write the numbers alike in every input.') %}
{%- endif %}

select
    ids.role,
    ids.given,
    ids.is_in_feed,
    {%- if ebb.setting('phone_region') and ebb.runs_python() %}
    coalesce(numbers.number, ids.tidy) as id
from {{ ref('given_ids') }} as ids
left join {{ ref('phone_numbers') }} as numbers on ids.role = 'subscriber' and ids.tidy = numbers.written
    {%- else %}
    ids.tidy as id
from {{ ref('given_ids') }} as ids
    {%- endif %}
