{#
    A table that lasts for one run, because it holds ids that must not be kept. On DuckDB its rows are in a database in
    memory, which spills to a temporary folder, so they never reach the file. The model's own name is a view of them.
    With `is_view` in its meta, a model is only a view of other such tables.
#}
{% materialization scratch, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set rows = api.Relation.create('ebb_scratch', 'main', model.name, 'table') %}
    {% set is_view = model.config.meta.get('is_view') %}
    {% for batch in compiled_code.split(ebb.next_batch()) if not is_view %}
        {% if loop.first %}{% do run_query("attach if not exists ':memory:' as ebb_scratch; drop table if exists " ~ rows) %}{% endif %}
        {% call statement('main' if loop.first else 'batch', language=model.language, auto_begin=false) -%}
            {{ create_table_as(false, rows, batch, model.language) if loop.first else 'insert into ' ~ rows ~ ' ' ~ batch }}
        {%- endcall %}
    {% endfor %}
    {% call statement('main' if is_view else 'view') %}
        create or replace view {{ this }} as {{ compiled_code if is_view else 'select * from ' ~ rows }}
    {% endcall %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='view')]}) }}
{% endmaterialization %}


{% materialization scratch, default, supported_languages=['sql', 'python'] %}
    {% set table = this.incorporate(type='view' if model.config.meta.get('is_view') else 'table') %}
    {{ run_hooks(pre_hooks) }}
    {% do ebb.drop_if_there(table, table.type) %}
    {% call statement('main', language=model.language) -%}
        {{ create_view_as(table, compiled_code) if table.is_view else create_table_as(false, table, compiled_code, model.language) }}
    {%- endcall %}
    {{ run_hooks(post_hooks) if table.is_table }}
    {% do adapter.commit() %}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{# Joins two queries of a scratch model that need not run together. #}
{% macro next_batch() %}{{ return('union all /* next batch */') }}{% endmacro %}


{# The hook at the end of a run. #}
{% macro drop_scratch() %}
    {% for table in (ebb.tables_made_as('scratch') if execute else []) if load_relation(table) %}
        {% do ebb.drop_if_there(table, load_relation(table).type) %}
        {% do adapter.commit() %}
    {% endfor %}
{% endmacro %}


{# Refuses a selection that takes a model without the scratch tables that it is made from. #}
{% macro check_scratch(table) %}
    {% if ebb.reads_rows() and flags.WHICH in ('run', 'build', 'retry') and load_relation(table) is none %}
        {% do ebb.stop(model.name ~ ' is made from rows that last for one run. Select it with its parents, as +' ~ model.name ~ '.') %}
    {% endif %}
{% endmacro %}
