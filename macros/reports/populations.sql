{#
    What the evaluation needs to know of each population that is switched on. `scores` has one row per unit and score month,
    with churned and a column per scorer. Each of `cohorts` is SQL for a cohort's name, or null for a row outside it.
    Rows that meet `regular` get intervals of their own. `sampled_share` is the share of units that `scores` holds.
#}
{% macro populations() %}
    {% set populations = [] %}
    {% if ebb.scores_networks() %}
        {% do populations.append({
            'name': 'network',
            'scores': ref('network_scores'),
            'unit': 'network_id',
            'scorers': ebb.network_scorers(),
            'cohorts': ["'segment: ' || segment", 'size_band', "case when has_full_window then 'full_window' end"],
        }) %}
    {% endif %}
    {% if ebb.scores_members() %}
        {% do populations.append({
            'name': 'member',
            'scores': ref('member_scores'),
            'unit': 'user_id',
            'scorers': ebb.member_scorers(),
            'cohorts': ["case when is_regular then 'regulars' end"],
            'regular': 'is_regular',
            'sampled_share': '(select coalesce(max(sampled_share), 1) from ' ~ ref('member_scores') ~ ')',
        }) %}
    {% endif %}
    {% if ebb.ranks_subscribers() %}
        {% do populations.append({
            'name': 'subscriber',
            'scores': ref('subscriber_scores'),
            'unit': 'subscriber_id',
            'scorers': ebb.subscriber_scorers(),
            'cohorts': ["'segment: ' || segment", "case when is_seed_neighbour then 'seed_neighbours' end"],
        }) %}
    {% endif %}
    {{ return(populations) }}
{% endmacro %}


{% macro has_reports() %}
    {{ return(ebb.scores_networks() or ebb.ranks_subscribers()) }}
{% endmacro %}


{#
    A population's rows with a known outcome. Scores are rounded, so that float noise does not split a tie.
    A row is shared if every scorer that scores anything scores it: only there can scorers be compared.
#}
{% macro judged_rows(population) -%}
    select
        {{ population.unit }} as unit,
        score_month,
        case when churned then 1 else 0 end as churners,
        {{ population.get('regular', 'false') }} as is_regular,
        {%- for cohort in population.cohorts %}
        coalesce({{ cohort }}, '') as cohort_{{ loop.index }},
        {%- endfor %}
        {%- for scorer in population.scorers %}
        {{ ebb.rounded(scorer.name, 12) }} as {{ scorer.name }},
        {%- endfor %}
        {%- for scorer in population.scorers %}
        {{ 'and ' if not loop.first }}({{ scorer.name }} is not null or scored.{{ scorer.name }}_rows = 0)
        {%- endfor %} as is_shared
    from {{ population.scores }}
    cross join (
        select
            {%- for scorer in population.scorers %}
            count({{ scorer.name }}) as {{ scorer.name }}_rows{{ ',' if not loop.last }}
            {%- endfor %}
        from {{ population.scores }}
        where churned is not null
    ) as scored
    where churned is not null
{%- endmacro %}
