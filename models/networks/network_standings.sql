-- One row per network and score month since its first event: its trend, and whether it can be given a probability.
{{ config(enabled=ebb.scores_networks()) }}

{%- set latest = '(select max(month_index) + 1 from ' ~ ref('event_months') ~ ')' %}

with trends as (

    select * from {{ ref('mau_trends') }} where feature = ''

),

listed as (

    select network_id, score_index from trends
    {%- if ebb.has_input('cancellations') %}
    -- An account that has never been used can still cancel. The list is today's, so it adds nobody to earlier months.
    union
    select network_id, {{ latest }} as score_index from {{ ref('input_networks') }}
    {%- endif %}

),

cancellations as (

    {%- set is_past = ebb.month_index('cancelled_on') ~ ' < listed.score_index' %}
    select
        listed.network_id,
        listed.score_index,
        max(case when {{ is_past }} then cancelled_on end) as last_cancelled_on,
        min(case when not {{ is_past }} then cancelled_on end) as next_cancelled_on
    from listed
    inner join {{ ref('input_cancellations') }} as dates on listed.network_id = dates.network_id
    group by listed.network_id, listed.score_index

),

joined as (

    select
        listed.network_id,
        listed.score_index,
        coalesce(trends.mau, 0) as mau,
        coalesce(trends.history_months, 0) as history_months,
        coalesce(trends.is_shrinking, false) as is_shrinking,
        case when trends.network_id is null then 'dormant' else trends.trend end as trend,
        {%- for column in [
            'mau_1', 'mau_2', 'mau_3', 'prior_mau', 'quarter_mau', 'half_year_mau', 'half_year_low', 'half_year_high',
            'past_year_mau', 'past_year_months', 'before_quarter_mau', 'peak_mau', 'is_slow', 'earlier_mau', 'earlier_mau_months'
        ] %}
        trends.{{ column }},
        {%- endfor %}
        windows.mean_mau,
        windows.status as window_status,
        feed.is_observed,
        {{ ebb.first_unobserved_month() }} as unobserved_index,
        cancellations.next_cancelled_on,
        -- A list that starts later than the events cannot show who left before it.
        networks.network_id is null and cancellations.network_id is null and (
            select min({{ ebb.month_index('cancelled_on') }}) from {{ ref('input_cancellations') }}
        ) between trends.last_active_index + 4 and listed.score_index as is_before_list,
        listed.score_index = {{ latest }} and cancellations.next_cancelled_on is not null as is_leaving,
        case
            -- Today's list leaves out whoever has cancelled since the month began.
            when listed.score_index = {{ latest }} and cancellations.next_cancelled_on < feed.as_of
                then cancellations.next_cancelled_on
            -- Activity in the month after a cancellation is taken for winding down, and anything later for a return.
            when coalesce(trends.last_active_index, 0) < {{ ebb.month_index('cancellations.last_cancelled_on') }} + 2
                then cancellations.last_cancelled_on
        end as cancelled_on
    from listed
    inner join {{ ref('event_months') }} as feed on listed.score_index - 1 = feed.month_index
    left join trends on listed.network_id = trends.network_id and listed.score_index = trends.score_index
    left join cancellations on listed.network_id = cancellations.network_id and listed.score_index = cancellations.score_index
    left join {{ ref('network_windows') }} as windows
        on listed.network_id = windows.network_id and listed.score_index = windows.score_index
    left join {{ ref('input_networks') }} as networks on listed.network_id = networks.network_id

)

select
    *,
    {{ ebb.month_date('score_index') }} as score_month,
    case
        when cancelled_on is not null then 'cancelled'
        when score_index > unobserved_index then 'feed_ended'
        when not is_observed then 'feed_gap'
        {%- if ebb.has_input('cancellations') %}
        when is_before_list then 'long_gone'
        else 'scored'
        {%- else %}
        when not {{ ebb.has_ratio('window_status') }} then window_status
        when mau >= {{ ebb.setting('min_mau') }} then 'scored'
        when peak_mau >= {{ ebb.setting('min_mau') }} then 'collapsed'
        else 'under_floor'
        {%- endif %}
    end as status
from joined
