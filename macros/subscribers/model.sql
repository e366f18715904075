{#
    The subscribers' risk model, as ebb.risk_model() describes, on the columns of subscriber_features.

    Without a churn list, whoever is silent for the whole score month had gone before it began, and no contact can keep
    them. So the next_month models learn, from those who did call, who goes silent the month after.
#}
{% macro subscriber_model() %}
    {% set with_usage, with_roster = ['graph_and_usage'], ['graph_usage_and_roster'] %}
    {% set models = {
        'graph': 'not is_next',
        'graph_and_usage': 'not is_next and has_usage',
        'graph_usage_and_roster': 'not is_next and has_usage and has_attributes',
    } %}
    {% if not ebb.has_churn_list() %}
        {% do models.update({'next_month': 'is_next', 'next_month_with_roster': 'is_next and has_attributes'}) %}
        {% do with_usage.append('next_month') %}
        {% do with_roster.append('next_month_with_roster') %}
    {% endif %}

    {% set terms = [
        {'name': 'intercept'},
        {'name': 'churned_neighbours', 'sql': 'sqrt(churned_neighbours)', 'sign': 1, 'driver': 'churned_contacts'},
        {'name': 'few_contacts', 'sql': '-ln(1 + contacts)', 'sign': 1, 'driver': 'contacts'},
    ] %}
    {% for diffusion in ebb.diffusion_models() %}
        {% do terms.append({'name': diffusion.name, 'sign': 1, 'driver': 'churned_contacts'}) %}
    {% endfor %}

    {#- Added to both sides of a ratio of events, so that going from 2 calls to 1 is no halving. #}
    {% set cushion = 5 %}
    {% set own_terms = [
        {'name': 'lost_share', 'sql': 'sqrt(' ~ ebb.ratio('lost_events', 'volume + earlier_volume + ' ~ cushion) ~ ')', 'sign': 1, 'driver': 'churned_contacts'},
        {
            'name': 'late_fall', 'sign': 1, 'driver': 'trend',
            'sql': 'greatest(ln((coalesce(usual_volume, 0) + ' ~ cushion ~ ') / (2 * late_events + ' ~ cushion ~ ')), 0)',
        },
    ] %}
    {% for name in ['level', 'earlier_level', 'fall', 'silence', 'months_active', 'idle_share', 'lifetime', 'tenure', 'newness', 'reach'] %}
        {% do own_terms.append(ebb.activity_term(name)) %}
    {% endfor %}
    {% for term in own_terms %}
        {% do terms.append(dict(term, only_in=with_usage + with_roster)) %}
    {% endfor %}

    {% for name in ebb.roster_attributes() %}
        {% set term = 'attribute_' ~ loop.index %}
        {% do terms.append({'name': term, 'sign': 1, 'driver': term, 'only_in': with_roster}) %}
    {% endfor %}
    {{ return({'terms': terms, 'models': models, 'draws': 10000, 'most_rows': 100000}) }}
{% endmacro %}


{# A recent leaver went in the last so many months. #}
{% macro lost_months() %}{{ return(3) }}{% endmacro %}
