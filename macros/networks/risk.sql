{# The 10th and 90th percentiles of the forecast's errors on public communities, in units of forecast_scale. #}
{% macro forecast_errors() %}{{ return({'forecast_mau_low': -2.3, 'forecast_mau': 0, 'forecast_mau_high': 1.7}) }}{% endmacro %}


{# The hook that says why the latest month has no probability at all. #}
{% macro notice_if_none_scored(risk) %}
    {% if execute and not ebb.has_input('cancellations') %}
        {% set largest, old_enough = ebb.first_row(
            "select max(mau), count(case when status != 'too_new' then 1 end) from " ~ risk ~ " where status not in ('feed_ended', 'feed_gap')"
            ~ ' and score_month = (select max(score_month) from ' ~ risk ~ ')'
        ) %}
        {% if largest is not none and not old_enough %}
            {% do ebb.notice(
                'Every network is too new to score: one needs ' ~ ebb.setting('min_history_months') ~ ' finished months. If the last '
                ~ 'month of the input is complete but ends before its last day, set ebb_as_of to the first of the next.'
            ) %}
        {% endif %}
        {% if largest and largest < ebb.setting('min_mau') %}
            {% do ebb.notice(
                'Every network is under ebb_min_mau (' ~ ebb.setting('min_mau') ~ ') in the latest month, so none has a '
                ~ 'churn probability. The largest has an MAU of ' ~ largest ~ '. Lower ebb_min_mau to the size at '
                ~ 'which you count a network as lost or, if they are paying accounts, give ebb_cancellations.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
