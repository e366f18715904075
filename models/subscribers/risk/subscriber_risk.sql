-- One row per ranked subscriber and score month: how likely they are to leave, why, and whether to contact them.
{{ config(enabled=ebb.ranks_subscribers()) }}

{%- set budget = ebb.setting('contact_budget') %}

-- A month has probabilities for everyone or for nobody. Without them, leavers' contacts come first, and then the fading.
with ranked as (

    {{ ebb.numbered(ref('subscriber_prospects'), 'contact_rank', partition_by=['score_month'], order_by=[
        'case when can_be_kept then 0 else 1 end',
        '-coalesce(expected_profit, case when break_even_probability is null then 0 else 1 end)',
        '-coalesce(savable_probability, case when seed_contacts > 0 then 2 + energy else 0 end)',
        '-fading',
        'coalesce(-energy, 2)',
        'subscriber_id',
    ]) }}

),

chosen as (

    select
        *,
        is_offered and can_be_kept and
        {%- if budget is not none %}
        contact_rank <= {{ budget }}
        {%- else %}
        coalesce(expected_profit > 0, break_even_probability is not null and is_near_churners)
        {%- endif %} as is_worth_contacting,
        {{ ebb.is_drawn_out('subscriber_id', 'score_index') }} as is_drawn_out
    from ranked

),

explained as (

    {{ ebb.with_reason('chosen', ebb.listing_reasons()) }}

)

select
    subscriber_id,
    score_month,
    churn_probability,
    cast(contact_rank as bigint) as contact_rank,
    is_worth_contacting and not is_drawn_out as should_contact,
    is_worth_contacting and is_drawn_out as is_holdout,
    case
        when not is_offered then 'withheld'
        {%- if budget is not none %}
        else 'budget'
        {%- else %}
        when savable_probability is null then 'energy_threshold'
        else 'expected_profit'
        {%- endif %}
    end as contact_basis,
    reason,
    case when reason_kind = 'sign' then sign_kind else reason_kind end as driver,
    risk_model,
    has_left,
    has_given_notice,
    leaves_on,
    is_silent,
    value,
    has_own_value,
    savable_probability,
    break_even_probability,
    expected_profit
from explained
