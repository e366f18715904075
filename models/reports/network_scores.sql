-- One row per network and score month that the reports judge, with a column per scorer. Higher is riskier.
{{ config(enabled=ebb.scores_networks()) }}

select
    outcomes.network_id,
    outcomes.score_month,
    outcomes.churned,
    risk.segment,
    {{ ebb.tier('outcomes.mau', [30, 100, 500, 1000], [
        'mau_under_30', 'mau_30_to_99', 'mau_100_to_499', 'mau_500_to_999', 'mau_1000_and_over'
    ]) }} as size_band,
    standings.history_months >= {{ ebb.setting('lookback_months') }} as has_full_window,
    risk.churn_probability,
    -ln({{ ebb.to_double('1 + outcomes.mau') }}) as log_mau,
    -coalesce(standings.mean_mau, 0) as mean_mau,
    -{{ ebb.ratio('outcomes.mau', 'standings.past_year_mau', 'least(outcomes.mau, 1)') }} as mau_trend,
    -ablation.health_ratio as health_ratio,
    -ablation.eigenvector_ratio as eigenvector_ratio,
    -ablation.uniform_ratio as uniform_ratio,
    -ablation.growth_ratio as growth_ratio,
    {%- if ebb.runs_python() %}
    fits.intercept
    {%- for feature in ['health_ratio', 'current_score', 'log_mau', 'new_member_rate'] %}
    + fits.{{ feature }} * ablation.{{ feature }}
    {%- endfor %} as logistic_regression,
    {%- endif %}
    ablation.next_inactive_share,
    -ablation.current_score as current_score,
    -ablation.new_member_rate as new_member_rate
from {{ ref('network_outcomes') }} as outcomes
inner join {{ ref('network_risk') }} as risk
    on outcomes.network_id = risk.network_id and outcomes.score_month = risk.score_month
inner join {{ ref('network_standings') }} as standings
    on outcomes.network_id = standings.network_id and outcomes.score_month = standings.score_month
-- A new or silent account has a probability, and none of the paper's measures.
left join {{ ref('network_ablation') }} as ablation
    on outcomes.network_id = ablation.network_id and outcomes.score_month = ablation.score_month
{%- if ebb.runs_python() %}
left join {{ ref('network_fold_fits') }} as fits on ablation.fold = fits.fold
{%- endif %}
where risk.status = 'scored'
