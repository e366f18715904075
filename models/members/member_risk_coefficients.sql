-- One row per score month and term of the members' model.
{{ config(enabled=ebb.scores_members()) }}

select score_month, {{ ebb.to_text('term') }} as term, coefficient, mean_value, known_outcomes, known_churners
from ({{ ebb.risk_coefficients('member', ref('event_months')) }}) as coefficients
