{# The counts of call_flows beside `events`. #}
{% macro call_measures() %}
    {% set measures = ['late_events', 'messages'] %}
    {% for later in range(ebb.setting('graph_months')) %}{% do measures.append('long_calls_' ~ later) %}{% endfor %}
    {{ return(measures) }}
{% endmacro %}
