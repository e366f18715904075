-- One row per row of each list, with its id as written, and one per leaver whom an earlier run saw.
{{ config(materialized='scratch', post_hook="{{ ebb.check_lines(ebb.lists()) }}") }}
-- depends_on: {{ ref('input_files' if target.type == 'duckdb' else 'run_settings') }}

{%- set details = {'name': ebb.to_text('null'), 'segment': ebb.to_text('null'), 'value': ebb.to_double('null'), 'is_target': ebb.to_text('null')} %}
{%- for name in ebb.input_columns('subscribers') if name.startswith('attribute_') %}
{%- do details.update({name: 'cast(null as date)' if name.endswith('day') else details.value if name.endswith('number') else details.name}) %}
{%- endfor %}

select
    {%- for name in ['input', 'given_id', 'finding', 'example'] %}
    {{ ebb.to_text('null') }} as {{ name }},
    {%- endfor %}
    cast(null as date) as day,
    {%- for name, nothing in details.items() %}
    {{ nothing }} as {{ name }},
    {%- endfor %}
    false as is_remembered
where 1 = 0

{%- for input in ebb.given_inputs(ebb.lists()) %}
{%- set rules = ebb.input_columns(input) %}
{%- set day = rules.items() | selectattr('1.type', 'eq', 'time') | rejectattr('1.view_of', 'defined') | map('first') | first %}
union all
select
    '{{ input }}', {{ rules | first }}, finding, example, {{ day or 'null' }},
    {%- for name in details %} {{ name if name in rules else 'null' }},{% endfor %} false
from ({{ ebb.raw_rows(input, ebb.input_parts(input)) }}) as listed

{%- set day = {'churn': 'churned_on', 'cancellations': 'cancelled_on', 'contacts': 'contacted_on'}.get(input) %}
{%- if day and not (ebb.is_demo() or ebb.setting('drop_history')) and ebb.past('input_' ~ input) %}
union all
select '{{ input }}', {{ rules | first }}, null, null, {{ day }}, {{ 'null, ' * details | length }}true
from {{ ebb.past('input_' ~ input) }}
-- Notice can be taken back, so a date counts as seen only once it has passed.
where {{ day }} <= coalesce(
    (select max(started_at) from {{ ref('last_ledger') }} where input = '{{ "events" if input == "cancellations" else "calls" }}'), {{ ebb.today() }}
)
{%- endif %}
{%- endfor %}
-- depends_on: {{ ref('last_ledger') }}
