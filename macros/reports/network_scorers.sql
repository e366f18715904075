{# The columns of network_scores that the reports judge. #}
{% macro network_scorers() %}
    {% set scorers = [
        {'name': 'health_ratio', 'label': 'Health Ratio', 'kind': 'method'},
        {'name': 'eigenvector_ratio', 'label': 'Health Ratio at the long-run limit', 'kind': 'method'},
        {'name': 'uniform_ratio', 'label': 'Health Ratio with uniform weights', 'kind': 'method'},
        {'name': 'growth_ratio', 'label': 'Health Ratio with growth', 'kind': 'method'},
        {'name': 'next_inactive_share', 'label': 'one-step inactive share', 'kind': 'baseline'},
        {'name': 'current_score', 'label': 'current engagement', 'kind': 'baseline'},
        {'name': 'log_mau', 'label': 'latest MAU', 'kind': 'baseline'},
        {'name': 'mean_mau', 'label': 'mean MAU', 'kind': 'baseline'},
        {'name': 'mau_trend', 'label': 'MAU over its earlier mean', 'kind': 'baseline'},
        {'name': 'new_member_rate', 'label': 'new-member rate', 'kind': 'baseline'},
        {'name': 'churn_probability', 'label': 'churn probability', 'kind': 'probability'},
    ] %}
    {% if ebb.runs_python() %}
        {% do scorers.append({'name': 'logistic_regression', 'label': 'logistic regression, in hindsight', 'kind': 'retrospective'}) %}
    {% endif %}
    {{ return(scorers) }}
{% endmacro %}
