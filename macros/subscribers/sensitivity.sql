{% macro studies_sensitivity() %}
    {{ return(ebb.ranks_subscribers() and ebb.setting('sensitivity')) }}
{% endmacro %}


{% macro check_variants(variants) %}
    {% if ebb.reads_rows() and ebb.first_row('select count(*) from ' ~ variants)[0] == 0 %}
        {% do ebb.notice('report_sensitivity is empty: ebb_sensitivity needs a score month whose outcome is known.') %}
    {% elif ebb.reads_rows() and ebb.first_row(
        'select count(*) from ' ~ variants ~ ' where first_graph_index < ' ~ ebb.planned('calls', 'frozen_index')
    )[0] %}
        {% do ebb.stop('ebb_sensitivity needs the raw calls of the month that it studies, and they have expired. Restore them, or turn it off.') %}
    {% endif %}
{% endmacro %}
