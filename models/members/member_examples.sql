-- A bounded sample of member-months with a known outcome, for the fit to learn from.
{{ config(enabled=ebb.scores_members() and ebb.runs_python()) }}

{{ ebb.risk_sample('member', ref('member_features'), "network_id || ':' || user_id") }}
