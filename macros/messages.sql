{# Messages for the user. The command finds them in dbt's log by their prefix. #}

{% macro stop(message) %}
    {% do exceptions.raise_compiler_error('ebb: ' ~ message) %}
{% endmacro %}


{% macro notice(message) %}
    {% do log('ebb: ' ~ message, info=true) %}
{% endmacro %}


{# The first row of a query. Call it from a hook: `dbt compile` renders models before their inputs exist. #}
{% macro first_row(sql) %}
    {{ return(run_query(sql).rows[0]) }}
{% endmacro %}


{# A query's rows, or none while dbt parses, under --empty, and before the table that it `needs` is built. #}
{% macro rows_of(sql, needs=none) %}
    {{ return(run_query(sql).rows if ebb.reads_rows() and (needs is none or load_relation(needs)) else []) }}
{% endmacro %}
