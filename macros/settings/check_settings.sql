{# Refuses a misspelt var, a value out of range, and inputs that make no run. #}
{% macro check_settings() %}
    {% set known = ebb.known_settings() %}
    {% set given = ebb.given_settings() %}

    {% for name in given %}
        {% if name not in known %}
            {% do ebb.stop(
                'ebb_' ~ name ~ ' is not a setting. Check its spelling against these: ' ~ known | sort | join(', ') ~ '.'
            ) %}
        {% endif %}
        {% set rule = known[name] %}
        {% if rule.type != 'input' %}
            {% do ebb.setting(name) %}
        {% elif ebb.has_input(name) and ebb.is_demo() %}
            {% do ebb.stop('ebb_' ~ name ~ ' is set, but the demo target holds synthetic data only. Add --target dev.') %}
        {% elif ebb.has_input(name) and 'needs' in rule and not ebb.has_input(rule.needs) %}
            {% do ebb.stop('ebb_' ~ name ~ ' is set without ebb_' ~ rule.needs ~ '. Set both, or neither.') %}
        {% endif %}
    {% endfor %}

    {% if execute and not (ebb.scores_networks() or ebb.scores_subscribers()) %}
        {% do ebb.stop('There is nothing to score. Set ebb_events, ebb_calls or both.') %}
    {% endif %}
{% endmacro %}


{# The ebb_ vars as the user wrote them. var() can neither list them nor read one without rendering its ref(). #}
{% macro given_settings() %}
    {% set project_vars = adapter.config.vars.to_dict() %}
    {% set given = {} %}
    {% for scope in [project_vars, project_vars.get('ebb') or {}, adapter.config.cli_vars] %}
        {% for name, value in scope.items() if name[:4] | lower == 'ebb_' %}
            {% do given.update({name.removeprefix('ebb_'): value}) %}
        {% endfor %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}
