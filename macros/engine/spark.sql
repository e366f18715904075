{# Spark pastes a column's expression into each filter that it moves down, and moves none past a filter like this one. #}
{% macro spark__computed_once() %}|> where spark_partition_id() >= 0{% endmacro %}
