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
        {'name': 'usual_level', 'sql': 'ln(1 + coalesce(usual_volume, volume))', 'sign': -1, 'driver': 'usage'},
        {'name': 'gaps', 'sql': 'ln((1e0 + tenure_months) / (1 + lifetime_months))', 'sign': 1, 'driver': 'regularity'},
        {'name': 'short_history', 'sql': 'greatest(ln((1e0 + least(feed_months, 24)) / (1 + lifetime_months)), 0)', 'sign': 1, 'driver': 'newness'},
    ] %}
    {#- Most customers are older than the feed, so a plain count of their months would grow with it and mislead later fits. #}
    {% for name in ['level', 'fall', 'silence', 'idle_share', 'newness', 'reach'] %}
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


{#
    The rows, with churn_probability. A logistic regression multiplies its warning signs, and so promises too much of
    those who show several. The part of fitted_probability above five times the base_rate is scaled by the least-squares
    slope of earlier months' outcomes on it. That starts at 0.8, with the weight of a few dozen rows, and keeps the order.
#}
{% macro tempered(rows) -%}
    with tails as (

        select *, greatest(fitted_probability - 5 * base_rate, 0) as excess from {{ rows }}

    ),

    evidence as (

        select
            is_next,
            known_index,
            {{ ebb.exact_sum('excess * (case when churned then 1 else 0 end - 5 * base_rate)') }} as seen,
            {{ ebb.exact_sum('excess * excess') }} as promised
        from tails
        where excess > 0 and churned is not null
        group by is_next, known_index

    ),

    slopes as (

        select
            evidence.is_next,
            months.score_index,
            (0.8 + {{ ebb.exact_sum('evidence.seen') }}) / (1 + {{ ebb.exact_sum('evidence.promised') }}) as slope
        from {{ ref('call_score_months') }} as months
        inner join evidence on months.score_index - evidence.known_index between 0 and 11
        group by evidence.is_next, months.score_index

    )

    select tails.*, tails.fitted_probability - tails.excess * (1 - least(greatest(coalesce(slopes.slope, 0.8), 0.2), 1)) as churn_probability
    from tails
    left join slopes on tails.is_next = slopes.is_next and tails.score_index = slopes.score_index
{%- endmacro %}


{# A recent leaver went in the last so many months. #}
{% macro lost_months() %}{{ return(3) }}{% endmacro %}
