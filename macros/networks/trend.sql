{#
    On a row of mau_trends: -1 or 1 where `now`, the mean MAU of some last months, is clearly under or over that of the span
    `before`, else 0. Their square roots must differ by two standard errors. And both `now` and the last month must
    differ by `share` of the larger, even without the span's most telling month: a spike that has passed is no decline.
#}
{% macro clear_change(now, now_months, before, share) -%}
    {%- set kept = (10 * (1 - share)) | round | int %}
    case
        when seen is null then 0
        when
            power(sqrt({{ now }}) - sqrt({{ before }}_mau), 2)
            <= 4 * (noise / nullif({{ now_months }}, 0) + noise / nullif({{ before }}_months, 0))
            then 0
        when 10 * greatest(seen, {{ now }}) <= {{ kept }} * {{ ebb.mean_without(before, 'high') }} then -1
        when {{ kept }} * least(seen, {{ now }}) >= 10 * {{ ebb.mean_without(before, 'low') }} then 1
        else 0
    end
{%- endmacro %}


{# A span's mean MAU without its `high` or `low` month, unless that is its only one. #}
{% macro mean_without(span, extreme) -%}
    {{ ebb.ratio(
        ebb.whole(span ~ '_mau * ' ~ span ~ '_months') ~ ' - ' ~ span ~ '_' ~ extreme, span ~ '_months - 1', span ~ '_mau'
    ) }}
{%- endmacro %}


{# The columns of mau_trends with the MAU of `nearest` to `furthest` months before. They cost far less than a moving aggregate. #}
{% macro earlier_maus(nearest, furthest) %}
    {% set columns = [] %}
    {% for age in range(nearest, furthest + 1) %}{% do columns.append('mau_' ~ age) %}{% endfor %}
    {{ return(columns) }}
{% endmacro %}


{% macro sum_known(values) %}(coalesce({{ values | join(', 0) + coalesce(') }}, 0)){% endmacro %}

{% macro count_known(values) %}(cast({{ values | join(' is not null as integer) + cast(') }} is not null as integer)){% endmacro %}


{# On a row of input_networks: the first month that the network's own feed does not cover in full. #}
{% macro first_unobserved_month() -%}
    {{ ebb.month_index(ebb.add_days('observed_until', 1)) }}
{%- endmacro %}


{# The log of one head count over another. Adding one to each keeps an empty month finite. #}
{% macro log_ratio(members, base) -%}
    ln({{ ebb.to_double('1 + ' ~ members) }} / (1 + {{ base }}))
{%- endmacro %}
