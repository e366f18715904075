{# The members' risk model, as ebb.risk_model() describes. `python -m benchmarks.members` fits its prior. #}
{% macro member_model() %}
    {% set silence = ebb.activity_term('silence').sql %}
    {{ return({'most_rows': 8000, 'terms': [
        {'name': 'intercept', 'prior': 1.67},
        ebb.activity_term('silence', prior=1.37, typical=0.54),
        {'name': 'broken_habit', 'sql': silence ~ ' * ln(active_days)', 'sign': 1, 'driver': 'recency', 'prior': 0.81, 'typical': 0.23},
        {
            'name': 'seen_elsewhere', 'sql': silence ~ ' - sqrt(days_silent_anywhere / 30e0)', 'sign': -1, 'driver': 'recency',
            'prior': -1.02, 'typical': 0.06,
        },
        ebb.activity_term('days_active', prior=-1.74, typical=1.13),
        ebb.activity_term('level', prior=0, typical=1.45),
        ebb.activity_term('months_active', prior=-0.42, typical=1.2),
        ebb.activity_term('lifetime_days_active', prior=-0.32, typical=1.84),
        {'name': 'short_record', 'sql': ebb.ratio(1, 'record_months'), 'sign': -1, 'prior': -0.45, 'typical': 0.3},
        {'name': 'network_retention', 'sql': 'retention_log_odds', 'sign': -1, 'prior': -0.46, 'typical': -0.14},
    ]}) }}
{% endmacro %}


{# The columns of member_scores that the reports judge. #}
{% macro member_scorers() %}
    {{ return([
        {'name': 'churn_probability', 'label': 'churn probability', 'kind': 'probability'},
        {'name': 'months_active', 'label': 'months active', 'kind': 'baseline'},
        {'name': 'recency', 'label': 'recency', 'kind': 'baseline'},
        {'name': 'low_usage', 'label': 'low usage', 'kind': 'baseline'},
    ]) }}
{% endmacro %}


{# Past this many member-months the reports judge a sample of whole members, which bounds their cost. #}
{% macro most_judged_rows() %}{{ return(200000) }}{% endmacro %}
