{# What can be said of a row of network_risk, for ebb.with_reason(). What has changed comes before how large it is. #}
{% macro network_reasons() %}
    {% set has_floor = not ebb.has_input('cancellations') %}
    {% set floor = 'a floor of ' ~ ebb.setting('min_mau') ~ '.' %}
    {% set ending = ', against ' ~ floor if has_floor else '.' %}
    {% set earlier = ebb.earlier_mean('earlier_mau', 'earlier_mau_months') ~ " || case when is_slow then ' the last three' else '' end" %}
    {% set past_year = ebb.earlier_mean('past_year_mau', 'past_year_months') %}
    {% set silence = "case when months_silent = 1 then 'last month' else " ~ ebb.sentence('in the last {} months', ['months_silent']) ~ ' end' %}
    {% set is_at_risk = 'churn_probability >= ' ~ ebb.setting('risk_tier_bounds')[1] %}
    {% set gap = 'at least one of the last ' ~ ebb.setting('lookback_months') ~ ' months' if has_floor else 'the last month' %}

    {% set unscored = [
        ('feed_ended', "status = 'feed_ended'", 'Its feed ended before the last month did, so it cannot be judged.', []),
        ('feed_gap', "status = 'feed_gap'", 'The whole feed is missing for ' ~ gap ~ ', so it cannot be judged.', []),
    ] %}
    {% set under_the_floor = [
        ('too_new', "status = 'too_new'",
            'It is too new to judge, with {} of the ' ~ ebb.setting('min_history_months') ~ ' months of history needed.', ['history_months']),
        ('collapsed', "status = 'collapsed'", 'It has already {}: MAU is {}, down from {} within the past year' ~ ending,
            ["case when 2 * mau <= peak_mau then 'collapsed' else 'slipped under the floor' end", 'mau', 'peak_mau']),
        ('under_floor', "status = 'under_floor' and is_shrinking", 'MAU is {}, down from {}, and was already under ' ~ floor, ['mau', earlier]),
        ('under_floor', "status = 'under_floor'", 'MAU is {}, under the floor of ' ~ ebb.setting('min_mau') ~ '.', ['mau']),
    ] %}
    {% set leaving = [
        ('cancelled', "status = 'cancelled'", 'It cancelled on {}.', ['cancelled_on']),
        ('long_gone', "status = 'long_gone'", 'It fell silent before the cancellations begin, so it may have left then. Put it in networks if it is live.', []),
        ('notice', 'is_leaving', 'It has given notice, and cancels on {}.', ['next_cancelled_on']),
        ('silence', 'history_months = 0', 'It has no activity in any finished month of the feed.', []),
        ('silence', 'mau = 0 and past_year_mau > 0', 'Nobody came {}. Within the past year MAU reached {}.', [silence, 'peak_mau']),
        ('silence', 'mau = 0', 'Nobody came {}.', [silence]),
    ] %}
    {% set changes = [
        ('sudden_loss', "trend = 'collapsing' and 2 * mau <= mau_1", 'MAU fell {}% in one month, from {} to {}' ~ ending,
            [ebb.percent(ebb.ratio('mau_1 - mau', 'mau_1')), ebb.whole('mau_1'), 'mau']),
        ('decline', 'is_shrinking', 'MAU is {}, down from {}' ~ ending, ['mau', earlier]),
        ('growth', "trend = 'growing'", 'MAU is {}, up from {}' ~ ending, ['mau', earlier]),
        ('dip', '5 * mau <= 4 * past_year_mau', 'MAU is {}, down from {}' ~ ending, ['mau', past_year]),
        ('leaving_rate', is_at_risk ~ ' and rate is not null',
            'Each month {}% of its {}{} stop posting, replying and reacting{}, against {}% {}.', [
                ebb.percent('rate'), 'leavers', "case when feature = 'all' then '' else ' in ' || feature end",
                "case when feature = 'all' then '' else ' there' end", ebb.percent('peer_rate'),
                "case when peers = 'own past' then 'in the " ~ ebb.setting('lookback_months') ~ " months before the last "
                ~ ebb.setting('lookback_months') ~ "' else 'in networks of ' || peers end"
            ]),
    ] %}
    {% set less_use = [
        ('less_use', 'are_events_counted and 2 * volume <= usual_volume', 'It had {} last month, down from {}.',
            [ebb.counted('volume', 'event', 'events'), ebb.earlier_mean('usual_volume', 'earlier_months')]),
    ] %}
    {% set sizes = [
        ('new', 'past_year_months = 0', 'MAU is {}, with no earlier month to compare' ~ ending, ['mau']),
        ('size', 'true', 'No clear change: MAU is {}, after {}' ~ ending, ['mau', past_year]),
    ] %}

    {% set reasons = [] %}
    {% for kind, condition, wording, values in unscored + (under_the_floor + changes if has_floor else leaving + changes + less_use) + sizes %}
        {% do reasons.append({'kind': kind, 'when': condition, 'says': ebb.sentence(wording, values)}) %}
    {% endfor %}
    {{ return(reasons) }}
{% endmacro %}


{# A mean as text: whole from ten up, and to one decimal below, where rounding could hide the change. #}
{% macro mean_in_words(mean) -%}
    case
        when {{ mean }} >= 9.95 or {{ ebb.whole('10 * ' ~ mean) }} % 10 = 0 then {{ ebb.to_text(ebb.whole(mean)) }}
        else {{ ebb.to_text('cast(' ~ ebb.whole('10 * ' ~ mean) ~ ' / 10e0 as decimal(20, 1))') }}
    end
{%- endmacro %}


{% macro earlier_mean(mean, months) -%}
    case
        when {{ months }} = 1 then {{ ebb.sentence('{} in the month before', [ebb.mean_in_words(mean)]) }}
        else {{ ebb.sentence('an average of {} over the {} months before', [ebb.mean_in_words(mean), months]) }}
    end
{%- endmacro %}
