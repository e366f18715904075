-- One row per measure and lag: Pearson's correlation of the ratio with its own past, and with size.
{{ config(enabled=ebb.scores_networks()) }}

with pairs as (

    select
        case when months_before = 0 then 'log_mau' else 'health_ratio' end as measure,
        months_before,
        health_ratio as x,
        case when months_before = 0 then log_mau else earlier_ratio end as y
    from {{ ref('ratio_histories') }}

),

moments as (

    -- The engines' own corr() depends on the order of its rows.
    select
        measure,
        months_before,
        count(*) as n,
        {%- for name, term in {'x': 'x', 'y': 'y', 'xx': 'x * x', 'yy': 'y * y', 'xy': 'x * y'}.items() %}
        {{ ebb.exact_sum(term) }} / count(*) as {{ name }}{{ ',' if not loop.last }}
        {%- endfor %}
    from pairs
    group by measure, months_before

)

select
    measure,
    months_before,
    n,
    case
        when least(xx - x * x, yy - y * y) > 1e-12 then (xy - x * y) / sqrt((xx - x * x) * (yy - y * y))
    end as correlation
from moments
