{# Which parts of the project are switched on. Python models cannot call macros: their YAML repeats these conditions. #}

{% macro is_demo() %}
    {% do ebb.check_adapter() %}
    {{ return(target.name == 'demo' and project_name == 'ebb') }}
{% endmacro %}


{# `none` says that a list is left out on purpose. #}
{% macro has_input(name) %}
    {% set place = ebb.given_settings().get(name) %}
    {{ return(place is not none and (name in ('events', 'calls') or place | string | lower != 'none')) }}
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
        {% set lost = ['fitting risk to your own history (the shipped prior stands in), fitted tier bounds, intervals and verdicts'] if ebb.scores_networks() else [] %}
        {% if ebb.scores_subscribers() %}
            {% do lost.append('subscriber_energy, subscriber_risk and the reports that judge them') %}
        {% endif %}
        {% do ebb.notice(
            'PostgreSQL runs no Python models, so these are switched off: ' ~ lost | join('; ') ~ '. To get them, run ebb on DuckDB or Spark.'
        ) %}
    {% endif %}
{% endmacro %}
