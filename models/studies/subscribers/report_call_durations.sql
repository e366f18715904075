-- One row per score month and band of duration: the graph months' answered calls, and the limits that split them.
{{ config(enabled=ebb.scores_subscribers()) }}

{%- set band_seconds, last_band = 10, 600 %}

with banded as (

    select
        months.score_month,
        months.last_graph_index,
        cast(least((ceil(durations.answered_seconds / {{ band_seconds }}.0) - 1) * {{ band_seconds }}, {{ last_band }}) as integer) as over_seconds,
        durations.calls
    from {{ ref('call_durations') }} as durations
    inner join {{ ref('call_score_months') }} as months
        on durations.month_index between months.first_graph_index and months.last_graph_index

)

select
    banded.score_month,
    banded.over_seconds,
    case when banded.over_seconds < {{ last_band }} then banded.over_seconds + {{ band_seconds }} end as up_to_seconds,
    {{ ebb.total('banded.calls') }} as calls,
    {{ ebb.to_double('limits.short_call_seconds') }} as short_call_seconds,
    {{ ebb.to_double('limits.long_call_seconds') }} as long_call_seconds
from banded
inner join {{ ref('call_limits') }} as limits on banded.last_graph_index = limits.month_index
group by banded.score_month, banded.over_seconds, limits.short_call_seconds, limits.long_call_seconds
