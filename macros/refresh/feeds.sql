{# `context` is the raw months that a month's counts need before it, and `reach` the later months that can change them. #}
{% macro feed(input) %}
    {% if input == 'events' %}
        {{ return({'flows': 'network_flows', 'context': ebb.setting('lookback_months') - 1, 'reach': 0, 'words': 'event_type', 'settings': ['lookback_months']}) }}
    {% endif %}
    {{ return({'flows': 'call_flows', 'context': 0, 'reach': ebb.setting('graph_months') - 1, 'words': 'kind', 'settings': ['graph_months', 'long_call_seconds', 'phone_region']}) }}
{% endmacro %}


{# What an earlier run left of a model, which ref() cannot express, or none. #}
{% macro past(name=model.name, table=none) %}
    {% set node = graph.nodes['model.ebb.' ~ name] if ebb.reads_rows() %}
    {{ return(adapter.get_relation(node.database, node.schema, table or node.alias) if node else none) }}
{% endmacro %}


{# The end of a stored model's query: its own earlier rows that meet a condition. A column that they lack is null. #}
{% macro and_kept_rows(columns, condition) %}
    {%- if ebb.past() %}
    {%- set stored = adapter.get_columns_in_relation(this) | map(attribute='name') | list %}
    union all
    select {% for name in columns %}{{ name if name in stored else 'null' }}{{ ', ' if not loop.last }}{% endfor %}
    from {{ this }} where {{ condition }}
    {%- endif %}
{% endmacro %}


{# A feed's `first_index`, the first month to count again, or its `read_index`, the first that this needs. #}
{% macro planned(input, month) -%}
    (select {{ month }} from {{ ref('feed_plan') }} as plan where input = '{{ input }}')
{%- endmacro %}


{# What a feed's counts mean. Counts under two definitions never share a table. #}
{% macro definition(input) %}
    {% set definition = {'synthetic': ebb.is_demo()} %}
    {% for name in ['time_zone'] + ebb.feed(input).settings %}
        {% do definition.update({'ebb_' ~ name: ebb.setting(name)}) %}
    {% endfor %}
    {% for word, meaning in ebb.vocabulary(input, ebb.feed(input).words).items() %}
        {% do definition.update({'the meaning of ' ~ word: meaning}) %}
    {% endfor %}
    {{ return(definition) }}
{% endmacro %}


{# A digest of how a feed is read and who is left out. When it changes, all of its rows are read again. #}
{% macro origin(input) %}
    {% set lists, origin = ref('list_rows'), [ebb.definition(input)] %}
    {% for name, rule in ebb.input_options().items() if rule.input == input %}{% do origin.append(ebb.setting(name)) %}{% endfor %}
    {% set unwanted = ebb.rows_of('select distinct given_id from ' ~ lists ~ " as listed where input in ('excluded', 'erased') order by 1", lists) %}
    {{ return(local_md5((origin + unwanted | map('first') | list) | string)) }}
{% endmacro %}


{# Calls a block with the first and last month of each batch to read, or with none. DuckDB reduces a batch at a time, in less time and memory. #}
{% macro for_each_batch(input) %}
    {%- set query = 'select min(month_index), max(month_index) from ' ~ ref('feed_batches') ~ " as months where input = '" ~ input ~ "' group by batch order by batch" %}
    {%- for months in ebb.rows_of(query, ref('feed_batches')) or [none] %}
    {{ ebb.next_batch() if not loop.first }}
    {{ caller(months | map('int') | list if months else none) }}
    {%- endfor %}
{% endmacro %}


{# The parts that hold a batch's months. #}
{% macro batch_parts(input, months) %}
    {% set has_months = 'file in (select source from ' ~ ref('feed_sources') ~ ' where month_index between ' ~ (months or [0, 0]) | join(' and ') ~ ')' %}
    {% set parts = ebb.input_parts(input, has_months) %}
    {{ return(parts if months else []) }}
{% endmacro %}


{# The hook after a feed's counts are stored. Until it has run, the ledger is ahead of them. #}
{% macro record_count(log) -%}
    {{ 'insert into ' ~ log ~ " select '" ~ model.name ~ "', " ~ ebb.started_at() if ebb.reads_rows() }}
{%- endmacro %}


{% macro start_over() %}
    {{ return(' To start over, use another database (--out), or set ebb_drop_history to true, which discards the stored months.') }}
{% endmacro %}


{# The hook after the ledger is stored: it has taken in those of stored format 1. #}
{% macro finish_ledger(plan) %}
    {% for old in [ebb.past('feed_ledger', 'event_ledger'), ebb.past('feed_ledger', 'call_ledger')] | select %}
        {% do ebb.in_transaction('drop table ' ~ old) %}
    {% endfor %}
    {% for row in ebb.rows_of('select notice from ' ~ plan ~ ' as plan where notice is not null') %}{% do ebb.notice(row[0]) %}{% endfor %}
{% endmacro %}
