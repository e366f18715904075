{# Makes a report of several populations replace only the rows of the halves in this run. What is built on it then keeps them too. #}
{% macro keep_other_half() %}
    {%- do config(
        materialized='incremental', incremental_strategy='append', full_refresh=false, on_schema_change='append_new_columns',
        pre_hook='{{ ebb.withdraw_own_half() }}'
    ) -%}
{% endmacro %}


{# Members' rows go with the networks', and so are gone once members are turned off. #}
{% macro withdraw_own_half() %}
    {% if is_incremental() %}
        {% set replaced = (['network', 'member'] if ebb.scores_networks() else []) + (['subscriber'] if ebb.scores_subscribers() else []) %}
        {% do ebb.remove_rows(this, "population in ('" ~ replaced | join("', '") ~ "')") %}
    {% endif %}
{% endmacro %}
