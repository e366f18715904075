{# How each engine finds an input's rows. #}

{# A row for each of a relation's columns, which starts with its name and type. There are none if there is no such table or view. #}
{% macro column_types(relation) %}
    {% if target.type == 'ebbspark' %}
        {{ return(ebb.rows_of('describe query select * from ' ~ relation) if adapter.table_exists(relation) else []) }}
    {% elif target.type == 'postgres' %}
        {% set columns %}
            select attname, format_type(coalesce(nullif(typbasetype, 0), atttypid), null)
            from pg_catalog.pg_attribute
            inner join pg_catalog.pg_type on atttypid = pg_type.oid
            where attrelid = to_regclass({{ ebb.quoted(relation) }}) and attnum > 0 and not attisdropped
            order by attnum
        {% endset %}
        {{ return(ebb.rows_of(columns)) }}
    {% endif %}
    {# In a name with two parts, the first is a schema or an attached database. #}
    {% set namesakes %}
        select 1 from information_schema.tables
        where lower({{ ebb.quoted(relation.replace('"', '')) }}) in (
            lower(concat_ws('.', table_catalog, table_schema, table_name)),
            lower(concat_ws('.', table_catalog, table_name)),
            case when table_catalog = current_database() then lower(concat_ws('.', table_schema, table_name)) end
        )
    {% endset %}
    {{ return(ebb.rows_of('describe select * from ' ~ relation) if ebb.rows_of(namesakes) else []) }}
{% endmacro %}


{# Files as a relation, on an engine other than DuckDB. #}
{% macro view_of_files(input, patterns) %}
    {% for pattern in patterns if target.type == 'postgres' or not pattern.lower().endswith(('.parquet', '.pq')) %}
        {% set limit = 'only DuckDB reads files' if target.type == 'postgres' else 'on Spark an input is a .parquet file, a glob such as folder/*.parquet, or a table' %}
        {% do ebb.stop('ebb_' ~ input ~ ' is ' ~ pattern ~ ', but ' ~ limit ~ '. Load it, and name the table as schema.table.') %}
    {% endfor %}
    {% set absent = 'that name.' if patterns | length == 1 else 'one of those names.' %}
    {{ return(adapter.parquet_view(patterns) or ebb.stop('ebb_' ~ input ~ ' is ' ~ patterns | join(', ') ~ ', and no file has ' ~ absent)) }}
{% endmacro %}
