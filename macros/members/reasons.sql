{# What can be said of a member, as ebb.with_reason() describes. Every number is of their events in one network. #}
{% macro member_reasons() %}
    {% set is_quiet = 'days_silent >= 7' %}
    {% set events = ebb.counted('volume', 'event', 'events') ~ " || ' on ' || " ~ ebb.counted('active_days', 'day', 'days') %}
    {#- Where the feed has a gap, a count of months skips it. #}
    {% set recorded = "case when has_gap then ' recorded' else '' end" %}
    {% set previous = 'case when earlier_months = 1 then ' ~ ebb.sentence('the previous{} month', [recorded])
        ~ ' else ' ~ ebb.sentence('the previous {}{} months', ['earlier_months', recorded]) ~ ' end' %}
    {% set attendance = ebb.sentence('They had {} events {} the last {}{} months', [
        'volume + earlier_volume',
        "case when earlier_active_months = earlier_months then 'over' else " ~ ebb.sentence('in {} of', ['earlier_active_months + 1']) ~ ' end',
        'earlier_months + 1', recorded
    ]) %}
    {% set elsewhere = "case when days_silent_anywhere < days_silent then ', though they were still active in another network.' else '.' end" %}
    {% set ending = 'case when ' ~ is_quiet ~ ' then ' ~ ebb.sentence(', with none in its final {} days{}', ['days_silent', elsewhere])
        ~ " else '.' end" %}
    {% set lately = ebb.sentence('{}, {} of them last month{}', [attendance, 'volume', ending]) %}
    {{ return([
        {
            'kind': 'new',
            'when': 'tenure_months = 1 and record_months > 1',
            'says': ebb.sentence('They were first counted last month, when they had {}{}', [events, ending]),
        },
        {
            'kind': 'no_history',
            'when': 'earlier_months = 0',
            'says': ebb.sentence('There is no recent month to compare, and they had {} last month{}', [events, ending]),
        },
        {
            'kind': 'returned',
            'when': 'earlier_active_months = 0',
            'says': ebb.sentence('After nothing in {}, they came back for {} last month{}', [previous, events, ending]),
        },
        {
            'kind': 'fading',
            'when': 'earlier_volume >= earlier_months * greatest(2 * volume, volume + 4)',
            'says': ebb.sentence('They fell from {}{} events{} in {} to {} last month{}', [
                "case when earlier_months > 1 then 'about ' else '' end",
                ebb.whole(ebb.ratio('earlier_volume', 'earlier_months')),
                "case when earlier_months > 1 then ' a month' else '' end",
                previous, 'volume', ending
            ]),
        },
        {
            'kind': 'quiet',
            'when': is_quiet,
            'weight': 'by_recency',
            'says': ebb.sentence('{}, but none in the final {} days of last month{}', [attendance, 'days_silent', elsewhere]),
        },
        {'kind': 'occasional', 'when': 'earlier_active_months < earlier_months', 'weight': 'by_regularity', 'says': lately},
        {'kind': 'steady', 'says': lately},
    ]) }}
{% endmacro %}
