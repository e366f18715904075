-- One row per subscriber to contact now. An earlier month's list never stands in for one that is withheld.
{{ config(enabled=ebb.ranks_subscribers(), post_hook="{{ ebb.mention_unlisted(ref('call_score_months'), ref('subscriber_risk')) }}") }}

select
    risk.subscriber_id,
    risk.score_month,
    risk.contact_rank,
    roster.segment,
    risk.value,
    risk.churn_probability,
    risk.expected_profit,
    risk.reason
from {{ ref('subscriber_risk') }} as risk
inner join {{ ref('call_score_months') }} as months on risk.score_month = months.score_month and months.is_current
left join {{ ref('input_subscribers') }} as roster on risk.subscriber_id = roster.subscriber_id
where risk.should_contact
order by risk.contact_rank
