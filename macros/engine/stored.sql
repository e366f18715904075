{# A table that is built from its own past. The new one is complete before the old one goes, on every engine. #}
{% materialization stored, default %}
    {% set table = this.incorporate(type='table') %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% do ebb.replace_table(table, compiled_code, 'main') %}
    {{ run_hooks(post_hooks) }}
    {% do apply_grants(table, config.get('grants'), should_revoke=false) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{% macro replace_table(table, rows, name='ebb_hook') %}
    {% set draft, backup = ebb.beside(table, 'draft'), ebb.beside(table, 'backup') %}
    {% do ebb.drop_if_there(draft) %}
    {% call statement(name) %}{{ create_table_as(false, draft, rows) if name == 'main' else 'create table ' ~ draft ~ ' as ' ~ rows }}{% endcall %}
    {% if name != 'main' or load_relation(table) %}{% do ebb.rename_table(table, backup) %}{% endif %}
    {% do ebb.rename_table(draft, table) %}
    {% do ebb.drop_if_there(backup) %}
{% endmacro %}


{# Deletes the rows (called `stored`) that meet a condition, and empties some columns of the rest. Parquet tables have no DELETE. #}
{% macro remove_rows(table, condition, emptied=[]) %}
    {% if target.type == 'ebbspark' %}
        {% set rows %}
            select {% for column in adapter.get_columns_in_relation(table) -%}
                {{ ebb.to_text('null') ~ ' as ' if column.name in emptied }}`{{ column.name }}`{{ ', ' if not loop.last }}
            {%- endfor %}
            from {{ table }} as stored where not coalesce({{ condition }}, false)
        {% endset %}
        {% do ebb.replace_table(table, rows) %}
    {% else %}
        {% do ebb.in_transaction('delete from ' ~ table ~ ' as stored where ' ~ condition) %}
        {% for name in emptied %}{% do ebb.in_transaction('update ' ~ table ~ ' set ' ~ name ~ ' = null') %}{% endfor %}
    {% endif %}
{% endmacro %}


{% macro beside(table, purpose) %}
    {{ return(table.incorporate(path={'identifier': table.identifier ~ '__' ~ purpose})) }}
{% endmacro %}


{% macro rename_table(table, name) %}
    {% do ebb.in_transaction('alter table ' ~ table ~ ' rename to ' ~ (name if target.type == 'ebbspark' else adapter.quote(name.identifier))) %}
{% endmacro %}


{% macro drop_if_there(relation, type='table') %}
    {% if target.type == 'ebbspark' and type == 'table' %}
        {% do adapter.discard_table(relation.render()) %}
    {% else %}
        {% do ebb.in_transaction('drop ' ~ type ~ ' if exists ' ~ relation ~ (' cascade' if target.type == 'postgres' else '')) %}
    {% endif %}
{% endmacro %}


{# Runs a statement inside the model's transaction, where the engine has them. #}
{% macro in_transaction(sql) %}
    {% call statement('ebb_hook') %}{{ sql }}{% endcall %}
{% endmacro %}


{# Spark has no transactions, so a run that is killed between the two renamings leaves only the backup. This puts it back. #}
{% macro roll_back_unfinished() %}
    {% for table in (ebb.tables_made_as('stored', 'incremental') if target.type == 'ebbspark' else []) if adapter.table_exists(ebb.beside(table, 'backup').render()) %}
        {% do adapter.discard_table(table.render()) %}
        {% do ebb.rename_table(ebb.beside(table, 'backup'), table) %}
        {% do adapter.cache_added(table) %}
    {% endfor %}
{% endmacro %}


{% macro tables_made_as() %}
    {% set tables = [] %}
    {% for node in graph.nodes.values() if node.package_name == 'ebb' and node.config.materialized in varargs %}
        {% do tables.append(api.Relation.create(none if target.type == 'ebbspark' else node.database, node.schema, node.alias, 'table')) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
