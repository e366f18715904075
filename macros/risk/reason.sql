{#
    The rows, with reason_kind and reason. Each of `reasons` has a `kind` and the SQL for what it `says`, and may have:

        when    the condition under which it is true and worth saying (default: always)
        weight  how much it explains, such as by_trend. Of the true reasons that have one, only the heaviest can be given

    A row gets the first reason that can be given, so end with one that has neither.
#}
{% macro with_reason(rows, reasons) -%}
    select
        *,
        {%- for column in ['reason_kind', 'reason'] %}
        case reason_place
            {%- for reason in reasons %}
            when {{ loop.index }} then {{ reason.says if column == 'reason' else ebb.quoted(reason.kind) }}
            {%- endfor %}
        end as {{ column }}{{ ',' if not loop.last }}
        {%- endfor %}
    from (
        select
            *,
            case
                {%- for reason in reasons %}
                when ({{ reason.get('when', 'true') }}){{ ' and (' ~ reason.weight ~ ') = most_weight' if 'weight' in reason }} then {{ loop.index }}
                {%- endfor %}
            end as reason_place
        from (
            select
                *,
                greatest(
                    {%- for reason in reasons if 'weight' in reason %}
                    case when {{ reason.get('when', 'true') }} then {{ reason.weight }} end,
                    {%- endfor %}
                    {{ ebb.to_double('null') }}, {{ ebb.to_double('null') }}
                ) as most_weight
            from {{ rows }}
        ) as compared
    ) as chosen
{%- endmacro %}
