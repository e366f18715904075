-- One row per score month and term of the churn model.
{{ config(enabled=ebb.scores_networks(), materialized='view') }}

select score_month, term, coefficient, known_outcomes, known_churners
from ({{ ebb.risk_coefficients('network', ref('event_months')) }}) as coefficients
