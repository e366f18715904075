{# The networks' risk model, as ebb.risk_model() describes. Its terms read network_features. #}
{% macro network_model() %}
    {% set terms = ebb.cancellation_terms() if ebb.has_input('cancellations') else ebb.floor_terms() %}
    {% set names = terms | map(attribute='name') | list %}
    {% for name, value in fromjson(ebb.setting('network_prior') or '{}').items() %}
        {% if name not in names %}
            {% do ebb.stop('ebb_network_prior names ' ~ (name | pprint) ~ '. Use only these names: ' ~ names | join(', ') ~ '.') %}
        {% endif %}
        {% set term = terms[names.index(name)] %}
        {% if value * term.get('sign', 0) < 0 %}
            {% do ebb.stop(
                'ebb_network_prior sets ' ~ name ~ ' to ' ~ value ~ ', which would rate a network safer for being less active. '
                ~ 'Set it to 0 or ' ~ ('more' if term.sign > 0 else 'less') ~ '.'
            ) %}
        {% endif %}
        {% do term.update(prior=value) %}
    {% endfor %}
    {{ return({'terms': terms}) }}
{% endmacro %}


{#
    For falling under the floor: how far above it a network usually is, and is now. The unit is the usual swing of a
    network at the floor, and asinh makes a doubling count for most near it. A network that keeps falling is not going
    back to its mean, so its forecast stands in.

    `python -m benchmarks.prior` fits the prior. Its spreads are narrow because a network's outcomes overlap from month
    to month, and so say less than their number suggests.
#}
{% macro floor_terms() %}
    {% set floor = ebb.setting('min_mau') %}
    {% set swing = ebb.to_double((0.03 + 2 / floor) ** 0.5) %}
    {% set keeps_falling = 'is_shrinking and mau < mau_1 and mau_1 < mau_2 and mau_2 < mau_3' %}
    {% set terms = [{'name': 'intercept', 'prior': 0.19, 'spread': 0.1}] %}
    {% for name, log_mau, prior in [
        ('headroom', 'case when ' ~ keeps_falling ~ ' then log_forecast else ln(1 + mean_mau) end', -1.06),
        ('latest_headroom', 'ln(1 + mau)', -1.0),
    ] %}
        {% set sql = 'asinh((coalesce(' ~ log_mau ~ ', 0) - ln(' ~ ebb.to_double(1 + floor) ~ ')) / ' ~ swing ~ ')' %}
        {% do terms.append({'name': name, 'sql': sql, 'sign': -1, 'prior': prior, 'spread': 0.1}) %}
    {% endfor %}
    {{ return(terms) }}
{% endmacro %}


{#
    For cancelling. No public data has accounts of many seats with their cancellations, so this prior is a judgement:
    about 7% of steady accounts cancel within five months, and more of those that fade or fall silent.
#}
{% macro cancellation_terms() %}
    {{ return([
        {'name': 'intercept', 'prior': -2.8, 'spread': 0.5},
        {'name': 'fall_from_mean', 'sql': ebb.mau_fall('past_year_mau', 'mau'), 'sign': 1, 'prior': 1.3},
        {'name': 'rise_from_mean', 'sql': ebb.mau_fall('mau', 'past_year_mau'), 'sign': -1, 'prior': -0.5},
        {'name': 'fall_from_peak', 'sql': ebb.mau_fall('half_year_high', 'mau'), 'sign': 1, 'prior': 0.5},
        {'name': 'lasting_fall', 'sql': ebb.mau_fall('before_quarter_mau', '(mau + mau_1) / 2'), 'sign': 1, 'prior': 0.5},
        dict(ebb.activity_term('fall'), name='fall_in_events'),
        ebb.activity_term('silence', prior=0.3),
        {'name': 'size', 'sql': 'ln(1 + mau)', 'sign': -1, 'prior': -0.05},
        ebb.activity_term('days_active'),
        ebb.activity_term('reach'),
        ebb.activity_term('newness', sign=0),
        ebb.activity_term('tenure', spread=0.05),
    ]) }}
{% endmacro %}


{#
    How far the MAU `now` is under `base`, in units of what comes and goes by itself: counting noise in a small account, and a
    share of its size in a large one. So 100 to 50 is 1.3, 10,000 to 5,000 is 1.5, and 2 to 1 only 0.4.
#}
{% macro mau_fall(base, now) -%}
    coalesce(greatest(sqrt({{ base }}) - sqrt({{ now }}), 0) / sqrt(1 + {{ base }} / 25e0), 0)
{%- endmacro %}
