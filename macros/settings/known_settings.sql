{# Every var that ebb reads, without its ebb_ prefix: type, default and range. docs/settings.md explains them. #}
{% macro known_settings() %}
    {% set known = {} %}
    {% for rules in ebb.settings_by_half().values() %}{% do known.update(rules) %}{% endfor %}
    {{ return(dict(known, **ebb.input_options())) }}
{% endmacro %}


{% macro settings_by_half() %}
    {% do ebb.check_adapter() %}
    {{ return({
        'both': {
            'excluded': {'type': 'input', 'default': none},
            'erased': {'type': 'input', 'default': none},

            'as_of': {'type': 'date', 'default': none},
            'time_zone': {'type': 'time_zone', 'default': 'UTC'},
            'late_months': {'type': 'integer', 'default': 3, 'min': 0, 'max': 1200},
            'drop_history': {'type': 'boolean', 'default': false},
            'republish': {'type': 'date', 'default': none, 'or_month': true},
            'max_unreadable_share': {'type': 'number', 'default': 0.01, 'min': 0, 'max': 1},
            'max_age_days': {'type': 'integer', 'default': none, 'min': 0, 'max': 3650},
        },
        'events': {
            'events': {'type': 'input', 'default': none},
            'networks': {'type': 'input', 'default': none, 'needs': 'events'},
            'cancellations': {'type': 'input', 'default': none, 'needs': 'events'},

            'lookback_months': {'type': 'integer', 'default': 6, 'min': 2, 'max': 24},
            'projection_steps': {'type': 'integer', 'default': 6, 'min': 1, 'max': 36},
            'count_arrivals': {'type': 'boolean', 'default': false},
            'min_history_months': {'type': 'integer', 'default': 3, 'min': 1, 'max': 120},
            'health_tier_bounds': {'type': 'bounds', 'default': [0.28, 0.39, 0.48, 0.55], 'min': 0, 'max': 1000},
            'min_mau': {'type': 'integer', 'default': 10, 'in_demo': 100, 'min': 1, 'max': 1000000000},
            'horizon_months': {'type': 'integer', 'default': 5, 'min': 1, 'max': 36},
            'loss_share': {'type': 'number', 'default': 0.9, 'min': 0.01, 'max': 1},
            'risk_tier_bounds': {'type': 'bounds', 'default': [0.05, 0.15, 0.3, 0.5], 'min': 0, 'max': 1},
            'network_prior': {'type': 'named_numbers', 'default': none, 'min': -20, 'max': 20},

            'members': {'type': 'boolean', 'default': false},
            'member_silent_months': {'type': 'integer', 'default': 3, 'min': 1, 'max': 12},
        },
        'calls': {
            'calls': {'type': 'input', 'default': none},
            'churn': {'type': 'input', 'default': none, 'needs': 'calls'},
            'subscribers': {'type': 'input', 'default': none, 'needs': 'calls'},
            'contacts': {'type': 'input', 'default': none, 'needs': 'calls'},
            'new_roster': {'type': 'boolean', 'default': false},

            'customers': {'type': 'texts', 'default': none},
            'phone_region': {'type': 'region', 'default': none},
            'subscriber_attributes': {'type': 'texts', 'default': none},
            'holdout_share': {'type': 'number', 'default': 0, 'min': 0, 'max': 0.9},
            'seed_months': {'type': 'integer', 'default': 2, 'min': 1, 'max': 12},
            'graph_months': {'type': 'integer', 'default': 1, 'min': 1, 'max': 12},
            'inactive_months': {'type': 'integer', 'default': 1, 'min': 1, 'max': 12},
            'min_edge_events': {'type': 'integer', 'default': 5, 'min': 1, 'max': 1000000},
            'require_reciprocal': {'type': 'boolean', 'default': true},
            'long_call_seconds': {'type': 'number', 'default': none, 'min': 0, 'max': 86400},
            'spreading_factor': {'type': 'number', 'default': 0.7, 'min': 0, 'max': 1},
            'diffusion_steps': {'type': 'integer', 'default': none, 'min': 0, 'max': 30},
            'targets': {'type': 'choice', 'default': 'all', 'choices': ['all', 'roster', 'seed_neighbours']},
            'sensitivity': {'type': 'boolean', 'default': false},
            'contact_budget': {'type': 'integer', 'default': none, 'min': 0, 'max': 1000000000},
            'subscriber_value': {'type': 'number', 'default': 200, 'min': 0, 'max': 1000000000000},
            'offer_cost': {'type': 'number', 'default': 10, 'min': 0, 'max': 1000000000000},
            'contact_cost': {'type': 'number', 'default': 1, 'min': 0, 'max': 1000000000000},
        },
        'demo': {
            'demo_scale': {'type': 'number', 'default': 1, 'min': 0.05, 'max': 400},
            'demo_seed': {'type': 'integer', 'default': 1, 'min': 0, 'max': 1000000000},
            'demo_contagion': {'type': 'number', 'default': 1, 'min': 0, 'max': 2},
        },
    }) }}
{% endmacro %}
