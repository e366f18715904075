{# How Spark finds an input's rows. #}

{% macro spark__relation_exists(relation) %}
    {{ return(adapter.table_exists(relation)) }}
{% endmacro %}


{% macro spark__column_types(relation) %}
    {% set types = [] %}
    {% for row in run_query('describe query select * from ' ~ relation).rows %}
        {% do types.append((row[0], 'timestamptz' if row[1] == 'timestamp' else row[1])) %}
    {% endfor %}
    {{ return(types) }}
{% endmacro %}


{% macro spark__view_of_files(input, patterns) %}
    {% for pattern in patterns if not modules.re.search('(?i)\\.(parquet|pq)$', pattern) %}
        {% do ebb.stop(
            'ebb_' ~ input ~ ' is ' ~ pattern ~ ', but on Spark an input is a .parquet file, a glob such as folder/*.parquet, '
            ~ 'or a table. Load it, and name the table as schema.table.'
        ) %}
    {% endfor %}
    {% set view = adapter.parquet_view(patterns) %}
    {% if not view %}
        {% do ebb.stop('ebb_' ~ input ~ ' is ' ~ patterns | join(', ') ~ ', and no file has ' ~ ('that name.' if patterns | length == 1 else 'one of those names.')) %}
    {% endif %}
    {{ return(view) }}
{% endmacro %}
