{#
    -1 or 1 where mean MAU `now` is under or over that of `before` by more than chance, else 0. Each is a mean of so many
    months. `noise` is the variance of one month's square root, and the test asks for two standard errors.
#}
{% macro clear_change(now, now_months, before, before_months) -%}
    case
        when
            power(sqrt({{ now }}) - sqrt({{ before }}), 2)
            > 4 * (noise / nullif({{ now_months }}, 0) + noise / nullif({{ before_months }}, 0))
            then sign({{ now }} - {{ before }})
        else 0
    end
{%- endmacro %}


{# An aggregate over some of a row's own months in `mau_trends`: `nearest` to `furthest` before it. #}
{% macro over_months(aggregate, nearest, furthest) -%}
    {{ aggregate }} over (
        partition by network_id, feature order by score_index
        rows between {{ furthest }} preceding and {{ nearest ~ ' preceding' if nearest else 'current row' }}
    )
{%- endmacro %}


{# On a row of input_networks: the first month that the network's own feed does not cover in full. #}
{% macro first_unobserved_month() -%}
    {{ ebb.month_index(ebb.add_days('observed_until', 1)) }}
{%- endmacro %}


{# The log of one head count over another. Adding one to each keeps an empty month finite. #}
{% macro log_ratio(members, base) -%}
    ln({{ ebb.to_double('1 + ' ~ members) }} / (1 + {{ base }}))
{%- endmacro %}
