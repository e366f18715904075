-- One row per network, feature and score month: how the chain mixes, and where it ends up.
{{ config(enabled=ebb.scores_networks()) }}

with chains as (

    select *, {{ ebb.month_date('score_index') }} as score_month from {{ ref('feature_chains') }}

),

{{ ebb.long_run_average('chains') }},

{{ ebb.second_eigenvalue('limits') }}

select
    spectra.network_id,
    spectra.feature,
    spectra.score_month,
    health.weight,
    -- Rounded, so that a periodic or split chain shows 0 and not float noise.
    {{ ebb.rounded('greatest(1 - spectra.second_modulus, 0)', 12) }} as spectral_gap,
    spectra.is_irreducible,
    (
        {%- for state in ebb.states() %}
        {{ '+ ' if not loop.first }}abs(health.projected_{{ state }}_share - spectra.{{ state }}_limit)
        {%- endfor %}
    ) / 2 as distance_to_limit,
    {%- for state in ebb.states() %}
    spectra.{{ state }}_limit as limit_{{ state }}_share,
    {%- endfor %}
    {{ ebb.engagement_score('limit') }} as limit_score,
    {{ ebb.roles() | join('_share + ') }}_share as active_share,
    projected_{{ ebb.roles() | join('_share + projected_') }}_share as projected_active_share,
    {{ ebb.next_share('inactive', 'share') }} as next_inactive_share
from spectra
inner join {{ ref('network_feature_health') }} as health
    on
        spectra.network_id = health.network_id
        and spectra.feature = health.feature
        and spectra.score_month = health.score_month
