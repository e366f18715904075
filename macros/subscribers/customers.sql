{% macro ids_in(flows) -%}
    (select caller_id as id from {{ flows }} union select callee_id as id from {{ flows }}) as ids
{%- endmacro %}


{# Whether an id starts with one of the prefixes: by default, those of ebb_customers. #}
{% macro has_customer_prefix(id, prefixes=none) -%}
    {%- set prefixes = prefixes or ebb.setting('customers') -%}
    {%- if prefixes | map('lower') | list == ['everyone'] -%}
        true
    {%- else -%}
        ({% for prefix in prefixes %}{{ ' or ' if not loop.first }}substring({{ id }}, 1, {{ prefix | length }}) = {{ ebb.quoted(prefix) }}{% endfor %})
    {%- endif -%}
{%- endmacro %}


{# Refuses calls of which nothing says who is a customer, and a prefix that no id has. #}
{% macro check_customers(customers, flows, churn) %}
    {% if not ebb.reads_rows() %}
        {{ return('') }}
    {% endif %}
    {% set prefixes = ebb.setting('customers') %}
    {% if prefixes %}
        {% set found = 'select 1 from ' ~ flows ~ ' where ' ~ ebb.has_customer_prefix('caller_id') ~ ' limit 1' %}
        {% if not run_query(found).rows and run_query('select 1 from ' ~ flows ~ ' limit 1').rows %}
            {% do ebb.stop(
                'No caller has an id that starts with ' ~ prefixes | join(' or ') ~ '. Set ebb_customers to the start of your customers\' ids'
                ~ (', in the international form that ebb_phone_region gives them, such as +447' if ebb.setting('phone_region') else '')
                ~ ', or to everyone.' ~ ebb.suggested_prefixes(flows, churn)
            ) %}
        {% endif %}
    {% elif not ebb.has_roster() and not run_query('select 1 from ' ~ customers ~ ' where is_current limit 1').rows %}
        {% do ebb.stop(
            'Who is a customer? A call log holds outside numbers too, and cannot tell them apart. Give a roster (ebb_subscribers), '
            ~ 'or calls with a direction column, or set ebb_customers to the start of your customers\' ids. '
            ~ 'If every id in the log is a customer, set ebb_customers to everyone.' ~ ebb.suggested_prefixes(flows, churn)
        ) %}
    {% endif %}
{% endmacro %}


{# A sentence on the longest few prefixes that cover the churn list, with enough leavers each to be no accident. #}
{% macro suggested_prefixes(flows, churn) %}
    {% set query %}
        with counted as (
            select width, substring(subscriber_id, 1, width) as prefix, count(distinct subscriber_id) as leavers
            from {{ churn }}
            cross join {{ ebb.numbers(1, 6, 'width') }} as widths
            group by width, substring(subscriber_id, 1, width)
        ),
        fitting as (
            select width from counted
            group by width
            having count(*) <= 5 and sum(leavers) > case when count(*) = 1 then 1 else 20 * count(*) end
        )
        select prefix from counted where width = (select max(width) from fitting) order by prefix
    {% endset %}
    {% set prefixes = run_query(query).rows | map('first') | list %}
    {% if not prefixes %}
        {{ return('') }}
    {% endif %}
    {% set matched, ids = ebb.first_row(
        'select count(case when ' ~ ebb.has_customer_prefix('id', prefixes) ~ ' then 1 end), count(*) from ' ~ ebb.ids_in(flows)
    ) %}
    {{ return(
        ' Every id on the churn list starts with ' ~ prefixes | join(' or ') ~ ', as do {:,} of the {:,} ids in the calls'.format(matched | int, ids | int)
        ~ (': try customers=' ~ prefixes | join(',') if matched else '') ~ '.'
    ) }}
{% endmacro %}
