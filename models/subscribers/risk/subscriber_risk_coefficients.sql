-- One row per score month, risk model and term. A roster's models are shown only for the months scored with them.
{{ config(enabled=ebb.ranks_subscribers()) }}

with coefficients as (

    {{ ebb.risk_coefficients('subscriber', ref('call_months')) }}

)

select
    score_month,
    risk_model,
    case term
        when 'intercept' then term
        {%- for name in ebb.roster_attributes() %}
        when 'attribute_{{ loop.index }}' then {{ ebb.quoted('roster: ' ~ name) }}
        {%- endfor %}
        else term
    end as term,
    coefficient,
    mean_value,
    known_outcomes,
    known_churners
from coefficients
where score_month in (select score_month from {{ ref('call_score_months') }}) and (
    risk_model not like '%roster'
    or score_month in (select distinct score_month from {{ ref('subscriber_features') }} where not is_roster_borrowed)
)
