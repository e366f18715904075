{#
    A table that lasts for one run, because it holds ids that must not be kept. On DuckDB its rows are in a database in
    memory, which spills to a temporary folder, so they never reach the file. The model's own name is a view of them.
#}
{% materialization scratch, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set rows = api.Relation.create('ebb_scratch', 'main', model.name, 'table') %}
    {% set first, rest = compiled_code.partition(ebb.next_batch())[::2] %}
    {% do run_query("attach if not exists ':memory:' as ebb_scratch; drop table if exists " ~ rows) %}
    {% call statement('main', language=model.language, auto_begin=false) -%}
        {{ create_table_as(false, rows, first, model.language) }}
    {%- endcall %}
    {% for batch in rest.split(ebb.next_batch()) if batch %}
        {% do run_query('insert into ' ~ rows ~ ' ' ~ batch) %}
    {% endfor %}
    {% do ebb.in_transaction('create or replace view ' ~ this ~ ' as select * from ' ~ rows) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}


{% materialization scratch, default, supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='table') %}
    {{ run_hooks(pre_hooks) }}
    {% do ebb.in_transaction('drop table if exists ' ~ table) %}
    {% call statement('main', language=model.language) -%}{{ create_table_as(false, table, compiled_code, model.language) }}{%- endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# Joins two queries of a scratch model that need not run together. #}
{% macro next_batch() %}{{ return('union all /* next batch */') }}{% endmacro %}


{# The hook at the end of a run. #}
{% macro drop_scratch() %}
    {% for table in (ebb.tables_made_as('scratch') if execute else []) if load_relation(table) %}
        {% do ebb.in_transaction('drop ' ~ ('view' if target.type == 'duckdb' else 'table') ~ ' if exists ' ~ table) %}
        {% do adapter.commit() %}
    {% endfor %}
{% endmacro %}


{# Refuses a selection that takes a model without the scratch tables that it is made from. #}
{% macro check_scratch(table) %}
    {% if ebb.reads_rows() and flags.WHICH in ('run', 'build', 'retry') and load_relation(table) is none %}
        {% do ebb.stop(model.name ~ ' is made from rows that last for one run. Select it with its parents, as +' ~ model.name ~ '.') %}
    {% endif %}
{% endmacro %}
