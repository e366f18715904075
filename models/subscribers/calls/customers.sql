-- One row per customer, past or present. Any other id in the calls is an outsider: a contact, but never ranked or a churner.
-- Rosters rarely keep past customers, so the churn list or the logs' owners add them back, without making them current.
{{ config(
    enabled=ebb.scores_subscribers(),
    pre_hook="{{ ebb.check_roster(ref('input_subscribers'), ref('call_flows'), ref('input_churn')) }}",
    post_hook="{{ ebb.check_customers(this, ref('call_flows'), ref('input_churn')) }}"
) }}

with named as (

    select subscriber_id, true as is_current from {{ ref('input_subscribers') }}
    union all
    select subscriber_id, false as is_current from {{ ref('input_churn') }}
    {%- if not (ebb.has_roster() and ebb.has_churn_list()) %}
    union all
    select subscriber_id, {{ not ebb.has_roster() }} as is_current from {{ ref('logged_subscribers') }}
    {%- endif %}
    {%- if ebb.setting('customers') %}
    union all
    select id as subscriber_id, true as is_current from {{ ebb.ids_in(ref('call_flows')) }} where {{ ebb.has_customer_prefix('id') }}
    {%- endif %}

)

select
    subscriber_id,
    count(case when is_current then 1 end) > 0 as is_current
from named
group by subscriber_id
