{#
    A population's risk model is declared once, by the macro <population>_model(), as a mapping:

        terms       The one list of terms, the intercept first. Each has a name, and may have:
            sql         its value on a row of the features, never null (default: the column of its name)
            sign        1 if it may only add risk, -1 if it may only remove it (default: 0, either)
            prior       its shipped coefficient. If the intercept has none, nothing is scored until a fit is possible
            spread      how far a user's coefficient is expected to lie from the prior (default: 0.3)
            typical     its mean where the prior was fitted (default: 0)
            driver      the group under which its effect is added up, for a reason
            only_in     the models that have it (default: all)
        models      Names, each with the condition for a row to learn from and use it. A row uses the last that it can.
        draws       About the most churners, and the most stayers, sampled from one month.
        most_rows   A fit reads the latest months of the sample, until it has this many rows.

    This gives that mapping with its defaults filled in.
#}
{% macro risk_model(population) %}
    {% set declared = dict({'models': {'standard': 'true'}, 'draws': 1000, 'most_rows': 20000}, **ebb[population ~ '_model']()) %}
    {% set has_prior = declared.terms[0].get('prior') is not none %}
    {% set terms = [] %}
    {% for term in declared.terms %}
        {% do terms.append(dict({
            'sql': term.name, 'sign': 0, 'prior': 0 if has_prior else none, 'spread': 0.3, 'typical': 1 if loop.first else 0,
            'driver': none, 'only_in': declared.models | list,
        }, **term)) %}
    {% endfor %}
    {{ return(dict(declared, terms=terms, features=terms[1:], has_prior=has_prior)) }}
{% endmacro %}


{# The populations whose risk is scored in this run. #}
{% macro risk_populations() %}
    {% set is_scored = {'network': ebb.scores_networks(), 'member': ebb.scores_members(), 'subscriber': ebb.ranks_subscribers()} %}
    {{ return(is_scored.items() | selectattr(1) | map('first') | list) }}
{% endmacro %}
