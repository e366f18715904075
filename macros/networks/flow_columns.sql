{# The months in which any of the `latest` months before was among some months. With 1, those that follow one of them. #}
{% macro months_after(months, latest) -%}
    ({% for gap in range(1, latest + 1) %}({{ months }} >> {{ gap }}){{ ' | ' if not loop.last }}{% endfor %})
{%- endmacro %}


{#
    The member counts of network_flows, each with the months in which a member adds to it, from columns named
    <role>_months and active_months. No window sees a gap as long as the look-back, so none is counted.
#}
{% macro member_measures(lookback) %}
    {% set measures = {'known_members': 'active_months & ' ~ ebb.months_after('active_months', lookback - 1)} %}
    {% for role in ebb.roles() %}
        {% set in_role = role ~ '_months' %}
        {% do measures.update({role ~ 's': in_role}) %}
        {% for previous in ebb.roles() %}
            {% do measures.update({previous ~ '_to_' ~ role: in_role ~ ' & ' ~ ebb.months_after(previous ~ '_months', 1)}) %}
        {% endfor %}
        {% for gap in range(2, lookback) %}
            {% set were_away = '(~' ~ ebb.months_after('active_months', gap - 1) ~ ')' %}
            {% do measures.update({role ~ 's_back_after_' ~ gap: in_role ~ ' & ' ~ were_away ~ ' & (active_months >> ' ~ gap ~ ')'}) %}
        {% endfor %}
    {% endfor %}
    {{ return(measures) }}
{% endmacro %}


{# The activity counts of network_flows, each with the actions that it counts and whose. A role does nothing that earns a higher one. #}
{% macro activity_measures() %}
    {{ return({
        'creator_posts': ('posts', none),
        'creator_replies': ('replies', 'posts > 0'),
        'creator_reactions': ('reactions', 'posts > 0'),
        'replier_replies': ('replies', 'posts = 0'),
        'replier_reactions': ('reactions', 'posts = 0 and replies > 0'),
        'reactor_reactions': ('reactions', 'posts = 0 and replies = 0'),
        'post_reactions': ('post_reactions', none),
        'reply_reactions': ('reply_reactions', none),
    }) }}
{% endmacro %}


{# The columns of member_bits, each with the actions that put a month in it. #}
{% macro member_histories() %}
    {{ return({'post_months': 'posts', 'reply_months': 'replies', 'reaction_months': 'reactions', 'seen_months': none}) }}
{% endmacro %}


{# The ids of an event, each with its role in input_ids. #}
{% macro event_roles() %}{{ return({'network_id': 'network', 'feature': 'feature', 'user_id': 'member'}) }}{% endmacro %}


{# The sums of event_rows, each with the events that it counts. #}
{% macro event_measures() %}
    {{ return({
        'events': 'true',
        'posts': "event_type = 'post'",
        'replies': "event_type = 'reply'",
        'reactions': "event_type = 'reaction'",
        'post_reactions': "event_type = 'reaction' and target_type = 'post'",
        'reply_reactions': "event_type = 'reaction' and target_type = 'reply'",
    }) }}
{% endmacro %}
