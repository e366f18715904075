-- One row per month that can be scored: where its graph comes from, and from when its outcome is known.
-- The current month is that of as_of. Only an offered month has a contact list, and is published.
{{ config(enabled=ebb.scores_subscribers(), post_hook="{{ ebb.check_call_history(this) }}") }}
-- Every public table of this half waits here until it is settled who is a customer.
-- depends_on: {{ ref('customers') }}

{%- set seed_months = ebb.setting('seed_months') %}
{%- set graph_months = ebb.setting('graph_months') %}
{#- Without a churn list, silence marks the seeds and the outcome, so their months need calls too. #}
{%- set needed_months = graph_months + (0 if ebb.has_churn_list() else seed_months) %}
{%- set outcome_months = 1 if ebb.has_churn_list() else ebb.setting('inactive_months') %}

with months as (

    select * from {{ ref('call_months') }}

),

candidates as (

    select
        month_index + 1 as score_index,
        month_index + 1 - {{ seed_months + graph_months }} as first_graph_index,
        month_index + 1 - {{ seed_months + 1 }} as last_graph_index,
        month_index + 1 + {{ outcome_months }} as known_index,
        as_of,
        month_index = max(month_index) over () as is_current,
        -- The paper has calls for the graph alone. Any longer feed that lacks the month before a score is broken or stale.
        is_observed or (
            max(case when is_observed then month_index end) over () + {{ seed_months }} <= month_index
            and count(case when is_observed then 1 end) over () < {{ graph_months + seed_months }}
        ) as is_offered
    from months

),

covered as (

    select
        *,
        (
            select count(*) from months
            where
                months.is_observed
                and months.month_index - candidates.first_graph_index between 0 and {{ needed_months - 1 }}
        ) = {{ needed_months }} as has_history,
        (
            select count(*) from months
            where
                {%- if ebb.has_churn_list() %}
                months.is_churn_observed
                {%- else %}
                months.is_observed
                {%- endif %}
                and months.month_index - candidates.score_index between 0 and {{ outcome_months - 1 }}
        ) = {{ outcome_months }} as has_outcome
    from candidates

)

select
    score_index,
    {{ ebb.month_date('score_index') }} as score_month,
    first_graph_index,
    last_graph_index,
    as_of,
    is_current,
    is_offered,
    -- Where the calls run past as_of to the end of its month, the run replays a past that knew nothing of today's lists.
    (select max(last_day) from {{ ref('call_flows') }}) < greatest(as_of, {{ ebb.add_days(ebb.month_date(ebb.month_index('as_of')), 27) }}) as is_live,
    -- The first score month that may learn from this one's outcome.
    case when has_outcome then known_index end as known_index
from covered
where has_history
