{# Which parts of the project are switched on. Python models cannot call macros: their YAML repeats these conditions. #}

{% macro is_demo() %}
    {{ return(target.name == 'demo' and project_name == 'ebb') }}
{% endmacro %}


{% macro has_input(name) %}
    {{ return(ebb.given_settings().get(name) is not none) }}
{% endmacro %}


{% macro scores_networks() %}
    {{ return(ebb.is_demo() or ebb.has_input('events')) }}
{% endmacro %}


{% macro scores_members() %}
    {{ return(ebb.is_demo() or (ebb.has_input('events') and ebb.setting('members'))) }}
{% endmacro %}


{% macro scores_subscribers() %}
    {{ return(ebb.is_demo() or ebb.has_input('calls')) }}
{% endmacro %}


{% macro has_churn_list() %}
    {{ return(ebb.is_demo() or ebb.has_input('churn')) }}
{% endmacro %}


{% macro has_roster() %}
    {{ return(ebb.is_demo() or ebb.has_input('subscribers')) }}
{% endmacro %}


{# False while dbt parses, and under --empty, which builds every table from no rows: that is no fault of the data. #}
{% macro reads_rows() %}
    {{ return(execute and not flags.EMPTY) }}
{% endmacro %}


{% macro runs_python() %}
    {{ return(target.type != 'postgres') }}
{% endmacro %}


{# Without Python, the subscriber half ends at the call graph and the outcomes. #}
{% macro ranks_subscribers() %}
    {{ return(ebb.scores_subscribers() and ebb.runs_python()) }}
{% endmacro %}


{% macro mention_missing_python() %}
    {% if execute and not ebb.runs_python() %}
        {% set lost = ['network_risk and its coefficients, fitted tier bounds, intervals and verdicts'] if ebb.scores_networks() else [] %}
        {% if ebb.scores_subscribers() %}
            {% do lost.append('subscriber_energy, subscriber_risk and the reports that judge them') %}
        {% endif %}
        {% do ebb.notice(
            'PostgreSQL runs no Python models, so these are switched off: ' ~ lost | join('; ') ~ '. To get them, run ebb on DuckDB or Spark.'
        ) %}
    {% endif %}
{% endmacro %}
