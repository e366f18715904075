select subscriber_id, score_month, contact_rank, should_contact, reason
from {{ ref('ebb', 'subscriber_risk') }}
where score_month = (select max(score_month) from {{ ref('ebb', 'subscriber_risk') }})
