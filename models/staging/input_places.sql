-- One row: the files and options of each input, as JSON, since a Python model cannot read vars.
{{ config(enabled=target.type == 'duckdb') }}

{%- set inputs = {} %}
{%- for input, rule in ebb.known_settings().items() if rule.type == 'input' %}
    {%- set given = {'places': [], 'attributes': ebb.setting('subscriber_attributes') if input == 'subscribers' else none} %}
    {%- for place in ebb.setting(input) or [] if not ebb.named_relation(input, place) %}
        {%- do given.places.append(place) %}
    {%- endfor %}
    {%- for option in ['columns', 'encoding', 'delimiter', 'date_format', 'decimal_mark'] if input ~ '_' ~ option in ebb.known_settings() %}
        {%- do given.update({option: ebb.setting(input ~ '_' ~ option)}) %}
    {%- endfor %}
    {%- do inputs.update({input: given} if given.places and ebb.reads_rows() else {}) %}
{%- endfor %}

select {{ ebb.quoted(tojson(inputs)) }} as inputs
