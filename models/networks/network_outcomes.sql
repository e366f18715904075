-- One row per score month and live account or, without cancellations, network at the floor: whether it had churned by the horizon.
{{ config(enabled=ebb.scores_networks()) }}

{%- set min_mau = ebb.setting('min_mau') %}

with eligible as (

    select
        *,
        score_index - 1 + {{ ebb.setting('horizon_months') }} as outcome_index
    from {{ ref('network_standings') }}
    where {{ "status = 'scored'" if ebb.has_input('cancellations') else 'mau >= ' ~ min_mau }}

),

followed as (

    -- No events means nobody came, but only in a month that is over and whose feed arrived.
    select
        eligible.*,
        case
            when feed.is_observed and coalesce(eligible.outcome_index < eligible.unobserved_index, true)
                then coalesce(months.mau, 0)
        end as outcome_mau
    from eligible
    left join {{ ref('event_months') }} as feed on eligible.outcome_index = feed.month_index
    left join {{ ref('network_months') }} as months
        on eligible.network_id = months.network_id and eligible.outcome_index = months.month_index

)

select
    network_id,
    score_month,
    {{ ebb.month_date('outcome_index') }} as outcome_month,
    mau,
    outcome_mau,
    {%- if ebb.has_input('cancellations') %}
    -- Those who cancel early wait for the horizon too, or recent months would hold only churners.
    -- The list may not reach back as far as the events, so it says nothing of the months before its first.
    case
        when
            outcome_mau is not null
            and score_index >= (select min({{ ebb.month_index('cancelled_on') }}) from {{ ref('input_cancellations') }})
            then coalesce({{ ebb.month_index('next_cancelled_on') }} <= outcome_index, false)
    end as churned
    {%- else %}
    -- In decimal, a loss of exactly the share is not lost to rounding.
    outcome_mau < {{ min_mau }} or mau - outcome_mau >= cast({{ ebb.setting('loss_share') }} as decimal(10, 9)) * mau
        as churned
    {%- endif %}
from followed
