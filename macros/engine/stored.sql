{# A table that is built from its own past. The new one is complete before the old one goes, on every engine. #}
{% materialization stored, default %}
    {% set table = this.incorporate(type='table') %}
    {% set draft, backup = ebb.beside(table, 'draft'), ebb.beside(table, 'backup') %}
    {% set is_there = load_relation(table) is not none %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% do ebb.drop_if_there(draft) %}
    {% call statement('main') %}{{ create_table_as(false, draft, compiled_code) }}{% endcall %}
    {% if is_there %}{% do ebb.rename_table(table, backup) %}{% endif %}
    {% do ebb.rename_table(draft, table) %}
    {% do ebb.drop_if_there(backup) %}
    {{ run_hooks(post_hooks) }}
    {% do apply_grants(table, config.get('grants'), should_revoke=false) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [table]}) }}
{% endmaterialization %}


{% macro beside(table, purpose) %}
    {{ return(table.incorporate(path={'identifier': table.identifier ~ '__' ~ purpose})) }}
{% endmacro %}


{% macro rename_table(table, name) %}
    {% do ebb.in_transaction('alter table ' ~ table ~ ' rename to ' ~ (name if target.type == 'ebbspark' else adapter.quote(name.identifier))) %}
{% endmacro %}


{% macro drop_if_there(relation, type='table') %}
    {% do ebb.in_transaction('drop ' ~ type ~ ' if exists ' ~ relation ~ (' cascade' if target.type == 'postgres' else '')) %}
{% endmacro %}


{# Runs a statement inside the model's transaction, where the engine has them. #}
{% macro in_transaction(sql) %}
    {% call statement('ebb_hook') %}{{ sql }}{% endcall %}
{% endmacro %}


{# Spark has no transactions, so a run that is killed between the two renamings leaves only the backup. This puts it back. #}
{% macro roll_back_unfinished() %}
    {% for table in ebb.tables_made_as('stored') if target.type == 'ebbspark' and adapter.table_exists(ebb.beside(table, 'backup').render()) %}
        {% do adapter.discard_table(table.render()) %}
        {% do ebb.rename_table(ebb.beside(table, 'backup'), table) %}
        {% do adapter.cache_added(table) %}
    {% endfor %}
{% endmacro %}


{% macro tables_made_as(materialization) %}
    {% set tables = [] %}
    {% for node in graph.nodes.values() if node.package_name == 'ebb' and node.config.materialized == materialization %}
        {% do tables.append(api.Relation.create(none if target.type == 'ebbspark' else node.database, node.schema, node.alias, 'table')) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}
