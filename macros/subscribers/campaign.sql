{# Whether a subscriber falls in a month's holdout. The draw is the same on every run and engine, and new each month. #}
{% macro is_drawn_out(id, score_index) -%}
    {%- if ebb.setting('holdout_share') > 0 -%}
        {{ ebb.lot(id ~ " || ':holdout:' || " ~ ebb.to_text(score_index)) }} < {{ (ebb.setting('holdout_share') * ebb.lots()) | int }}
    {%- else -%}
        false
    {%- endif -%}
{%- endmacro %}


{# An end of Wilson's 95% interval for a rate among n: the lower for side -1, and the upper for 1. #}
{% macro wilson(rate, n, side) -%}
    {%- set z = 1.959963984540054 -%}
    (({{ rate }} + {{ z * z / 2 }}e0 / {{ n }} + ({{ side * z }}e0) * sqrt(abs({{ rate }} * (1 - {{ rate }})) / {{ n }} + {{ z * z / 4 }}e0 / power({{ n }}, 2)))
    / (1 + {{ z * z }}e0 / {{ n }}))
{%- endmacro %}


{# Says why there is no list, or who is left off it. #}
{% macro mention_unlisted(months, risk) %}
    {% if not ebb.reads_rows() %}
        {{ return('') }}
    {% endif %}
    {% set current = run_query('select score_month, is_offered from ' ~ months ~ ' where is_current').rows %}
    {% if not current or not current[0][1] %}
        {% do ebb.notice(
            'There is no contact list for this month, and none is published: calls that it needs are missing or partial. '
            ~ 'Supply them, or set ebb_as_of to the day after the calls end.'
        ) %}
        {{ return('') }}
    {% endif %}
    {% set kinds = {'has_left': 'who have left', 'has_given_notice': 'who have given notice', 'is_silent': 'already silent', 'is_holdout': 'held out'} %}
    {% set query %}
        select {% for column in kinds %}count(case when {{ column }} then 1 end){{ ', ' if not loop.last }}{% endfor %}
        from {{ risk }} where score_month = date '{{ current[0][0] }}'
    {% endset %}
    {% set parts = [] %}
    {% for count, words in zip(ebb.first_row(query), kinds.values()) if count %}
        {% do parts.append('{:,} '.format(count | int) ~ words) %}
    {% endfor %}
    {% if parts %}
        {% do ebb.notice('Subscribers kept off the contact list: ' ~ parts | join(', ') ~ '.') %}
    {% endif %}
{% endmacro %}
