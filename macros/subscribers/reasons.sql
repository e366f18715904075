{#
    The warning signs, for ebb.with_reason(), on a row of subscriber_probabilities. Each is given only where its facts
    bear it out and its driver adds to the risk. A month with no fit weighs them in the order in which it ranks.
#}
{% macro warning_signs() %}
    {% set left = 'left' if ebb.has_churn_list() else 'gone silent' %}
    {% set made = ebb.events_counted('volume') %}
    {% set ties = ebb.counted('contacts', 'regular contact', 'regular contacts') %}
    {% set tie = 'any number with ' ~ ebb.setting('min_edge_events') ~ ' or more {}' ~ (', some each way' if ebb.setting('require_reciprocal') else '') %}
    {% set signs = [
        ('churned_contacts', 3, 'contacts = 1 and seed_contacts = 1', 'Their only regular contact of {} has since ' ~ left ~ '.', ['graph_period']),
        ('churned_contacts', 3, 'seed_contacts > 0', '{} of their {} of {} {} since ' ~ left ~ '.', [
            'seed_contacts', ties, 'graph_period', "case when seed_contacts = 1 then 'has' else 'have' end",
        ]),
        ('churned_contacts', 1, 'has_usage and 20 * lost_events >= volume + earlier_volume and lost_events > 0',
            'Of the {} that they made in the last ' ~ ebb.recent_months() ~ ' months, {} went to people who have ' ~ left ~ ' in the last ' ~ ebb.lost_months() ~ '.',
            [ebb.events_counted('volume + earlier_volume'), 'lost_events']),
        ('trend', 2, 'has_usage and volume + 1 <= usual_volume and volume <= 0.75 * usual_volume', 'They made {} in {}, down from {} over {}.', [
            made, 'last_month', ebb.sentence('an average of {} a month', [ebb.whole('usual_volume')]), ebb.counted('earlier_months', 'earlier month', 'earlier months'),
        ]),
        ('trend', 1, 'has_usage and volume >= 4 and 3 * late_events <= volume', 'They made {} in {} after the 15th, down from {} up to then.', [
            ebb.events_counted('late_events'), 'last_month', 'volume - late_events',
        ]),
        ('recency', 1, 'has_usage and days_silent >= 3', 'They made no {} in the {} days up to the end of {}.', ['event_word', 'days_silent', 'last_month']),
        ('usage', 1, 'has_usage and volume + 1 <= 0.75 * mean_volume', 'They made {} in {}, against {} for the average customer who made any.', [
            made, 'last_month', ebb.whole('mean_volume'),
        ]),
        ('breadth', 1, 'has_usage and breadth > 0 and breadth + 1 <= mean_breadth',
            'Their {} in {} went to {}, against {} for the average customer who made any.',
            ['events_word', 'last_month', ebb.counted('breadth', 'number', 'different numbers'), ebb.whole('mean_breadth')]),
        ('regularity', 1, 'has_usage and earlier_active_months < earlier_months', 'Before {} they were active in only {} of {}.', [
            'last_month', 'earlier_active_months', ebb.counted('earlier_months', 'recent month', 'recent months'),
        ]),
        ('newness', 1, 'has_usage and tenure_months <= 3 and tenure_months + 1 < feed_months', 'They are new: their {} go back only {} of the {} on record.', [
            'events_word', 'tenure_months', ebb.counted('feed_months', 'month', 'months'),
        ]),
        ('contacts', 0, 'contacts = 0', 'They had no regular contact in {}, counting ' ~ tie ~ '.', ['graph_period', 'events_word']),
        ('contacts', 0, 'contacts between 1 and 2', 'They had only {} in {}, counting ' ~ tie ~ '.', [ties, 'graph_period', 'events_word']),
    ] %}

    {% set reasons = [] %}
    {% for driver, unfitted, condition, wording, values in signs %}
        {% set weight = 'coalesce(' ~ ebb.ranking_effect('by_' ~ driver) ~ ', ' ~ unfitted ~ ')' %}
        {% do reasons.append({'kind': driver, 'weight': weight, 'when': weight ~ ' > 0.1 and ' ~ condition, 'says': ebb.in_feed_words(wording, values)}) %}
    {% endfor %}
    {% for name in ebb.roster_attributes() %}
        {% set weight, times = ebb.ranking_effect('by_attribute_' ~ loop.index), 'times_' ~ loop.index %}
        {% do reasons.append({
            'kind': 'tenure' if name == 'joined_at' else 'attribute', 'weight': weight, 'when': weight ~ ' > 0.1 and ' ~ times ~ ' >= 1.15',
            'says': ebb.sentence('The roster gives {} as {}, and in earlier months customers like that left {} times as often as the average.', [
                ebb.quoted('their joining date' if name == 'joined_at' else name), 'label_' ~ loop.index, 'cast(' ~ times ~ ' as decimal(18, 1))',
            ]),
        }) %}
    {% endfor %}
    {{ return(reasons + [
        {'kind': 'none', 'when': 'lifetime_months = 0', 'says': ebb.sentence('No {} of theirs are on record.', ['events_word'])},
        {'kind': 'none', 'when': 'has_usage', 'says': ebb.in_feed_words('No one warning sign stands out. They made {} in {}.', [made, 'last_month'])},
        {'kind': 'none', 'says': ebb.sentence('No one warning sign stands out, and the log lacks the whole or part of {}.', ['last_month'])},
    ]) }}
{% endmacro %}


{# What overrides a warning sign, on a row of subscriber_risk: why it is too late, or why to contact someone whose risk is ordinary. #}
{% macro listing_reasons() %}
    {% set is_ordinary = "is_worth_contacting and (sign_kind = 'none' or not is_above_typical)" %}
    {% set value, chance = ebb.whole('value'), 'cast(100 * savable_probability as decimal(4, 1))' %}
    {{ return([
        {'kind': 'notice', 'when': 'has_given_notice', 'says': ebb.sentence('They have given notice, for {}.', ['leaves_on'])},
        {'kind': 'left', 'when': 'leaves_on is not null', 'says': ebb.sentence('They left on {}.', ['leaves_on'])},
        {'kind': 'left', 'when': 'has_left', 'says': "'They are not on the roster.'" if ebb.has_roster() else "'They are on the churn list, and nothing else names them as a customer.'"},
        {'kind': 'silent', 'when': 'is_silent', 'says': ebb.sentence('They have already been silent for {} days.', ['quiet_days'])},
        {'kind': 'value', 'when': is_ordinary ~ ' and expected_profit > 0', 'says': ebb.sentence(
            'At a value of {}, a contact pays from a {}% chance of leaving, and theirs is {}%.',
            [value, 'cast(100 * break_even_probability as decimal(4, 1))', chance]
        )},
        {'kind': 'value', 'when': is_ordinary ~ ' and expected_profit <= 0', 'says': ebb.sentence(
            'A value of {} and a {}% chance of leaving put them within the budget.', [value, chance]
        )},
        {'kind': 'none', 'when': is_ordinary, 'says': "'They fill the budget: too few customers show a warning sign.'"},
        {'kind': 'sign', 'says': 'sign_reason'},
    ]) }}
{% endmacro %}


{# Some log-odds, or null where they play no part in the ranking: without a churn list, only a twin's do. #}
{% macro ranking_effect(effect) %}
    {{ return(effect if ebb.has_churn_list() else 'case when is_next then ' ~ effect ~ ' end') }}
{% endmacro %}


{# A sentence in which "made" becomes "sent" for a feed of messages alone. #}
{% macro in_feed_words(wording, values) -%}
    {{ ebb.sentence(wording, values) | replace(' made ', " ' || made || ' ") }}
{%- endmacro %}


{% macro events_counted(count) -%}
    case {{ count }} when 0 then 'no ' || event_word when 1 then '1 ' || event_word else {{ ebb.to_text(count) }} || ' ' || events_word end
{%- endmacro %}


{% macro counted(count, one, many) -%}
    {{ ebb.to_text(count) }} || case when {{ count }} = 1 then ' {{ one }}' else ' {{ many }}' end
{%- endmacro %}


{% macro month_in_words(index) -%}
    case ({{ index }}) % 12
        {%- for number in range(12) %} when {{ number }} then '{{ modules.datetime.date(2000, number + 1, 1).strftime("%B") }}'{% endfor %}
    end
{%- endmacro %}
