-- One row per month in which anyone on the list was contacted (null: all that can be measured). The groups are compared
-- as they were drawn, reached or not: those who pick up the phone are no random sample.
{{ config(enabled=ebb.ranks_subscribers() and ebb.has_input('contacts')) }}

with counts as (

    select
        score_month,
        {{ ebb.total('1', 'not is_holdout') }} as contacted,
        {{ ebb.total('1', 'is_holdout') }} as held_out,
        {{ ebb.total('1', 'is_reached and not is_holdout') }} as reached,
        {{ ebb.total('1', 'is_reached and is_holdout') }} as held_out_reached,
        {{ ebb.total('1', 'churned and not is_holdout') }} as contacted_leavers,
        {{ ebb.total('1', 'churned and is_holdout') }} as held_out_leavers,
        {{ ebb.total('1', 'is_reached and not is_holdout and not churned') }} as offers_taken,
        {{ ebb.exact_sum('case when churned then value else 0 end') }} as leavers_value,
        {{ ebb.exact_sum('value') }} as all_value,
        count(churned) > 0 as is_known
    from {{ ref('campaign_groups') }}
    group by score_month

),

-- A holdout that was contacted half as often as the list was not held out.
months as (

    select *, 2 * held_out_reached * contacted < reached * held_out as has_control from counts where reached > 0

),

-- Each month's holdout stands for that month's list, so months may differ in risk and in the share held out.
pooled as (

    select
        case when is_pool = 0 then score_month end as score_month,
        {%- for count in ['contacted', 'held_out', 'reached', 'held_out_reached', 'offers_taken'] %}
        {{ ebb.total(count) }} as {{ count }},
        {%- endfor %}
        count(case when is_known then 1 end) > 0 as is_known,
        count(case when has_control then 1 end) > 0 as has_control,
        {{ ebb.ratio('sum(contacted_leavers)', 'sum(contacted)') }} as list_rate,
        {{ ebb.exact_sum(ebb.ratio('contacted * held_out_leavers', 'held_out', 'null')) }} / {{ ebb.total('contacted') }} as control_rate,
        power({{ ebb.total('contacted') }}, 2) / {{ ebb.exact_sum(ebb.ratio('contacted * contacted', 'held_out', 'null')) }} as control_size,
        {{ ebb.ratio(
            ebb.exact_sum('leavers_value'), 'sum(contacted_leavers + held_out_leavers)', ebb.exact_sum('all_value') ~ ' / sum(contacted + held_out)'
        ) }} as value_each
    from months
    cross join {{ ebb.numbers(0, 1, 'is_pool') }} as ways
    where is_pool = 0 or (is_known and has_control)
    group by case when is_pool = 0 then score_month end

),

-- Newcombe's interval for a difference of two rates, which holds for small groups and rare churn.
estimated as (

    select
        *,
        case when is_known and has_control then contacted * (control_rate - list_rate) end as saved,
        {%- for name, side in {'below': -1, 'above': 1}.items() %}
        contacted * sqrt(
            power({{ ebb.wilson('control_rate', 'control_size', side) }} - control_rate, 2)
            + power({{ ebb.wilson('list_rate', 'contacted', -side) }} - list_rate, 2)
        ) as {{ name }},
        {%- endfor %}
        offers_taken * {{ ebb.to_double(ebb.setting('offer_cost')) }} + reached * {{ ebb.to_double(ebb.setting('contact_cost')) }} as outlay,
        -- What the list assumes: were it inside the interval beside zero, the groups could not tell success from failure.
        reached * greatest(control_rate, list_rate) * {{ ebb.mean_stay_share() }} as hoped_for
    from pooled

),

judged as (

    {%- set between = [ebb.whole('floor(saved - below)'), ebb.whole('ceil(saved + above)')] %}
    {{ ebb.with_reason('estimated', [
        {'kind': 'no_control', 'when': 'held_out = 0', 'says': "'Nobody was held out, so there is nothing to compare with. Set holdout_share.'"},
        {'kind': 'no_control', 'when': 'not has_control', 'says': ebb.sentence(
            '{} of the {} held out were contacted too, so there is nothing to compare with.', ['held_out_reached', 'held_out']
        )},
        {'kind': 'pending', 'when': 'not is_known', 'says': "'It is not yet known who left.'"},
        {'kind': 'saved', 'when': 'saved > below', 'says': ebb.sentence(
            'Of the {} on the list, contacting kept about {} who would have left (95% interval: {} to {}).', ['contacted', ebb.whole('saved')] + between
        )},
        {'kind': 'lost', 'when': 'saved < -above', 'says': ebb.sentence(
            'Of the {} on the list, about {} more left than would have if left alone (95% interval for those kept: {} to {}).',
            ['contacted', ebb.whole('-saved')] + between
        )},
        {'kind': 'no_effect', 'when': 'saved + above < hoped_for', 'says': ebb.sentence(
            'No effect shows: of the {} on the list, contacting kept between {} and {} (95% interval), fewer than the {} hoped for.',
            ['contacted'] + between + [ebb.whole('hoped_for')]
        )},
        {'kind': 'too_small', 'says': ebb.sentence(
            'The groups are too small to tell: with {} on the list and {} held out, contacting kept between {} and {} (95% interval).',
            ['contacted', 'held_out'] + between
        )},
    ]) }}

)

select
    score_month,
    contacted,
    held_out,
    reached,
    held_out_reached,
    case when is_known then list_rate end as contacted_churn_rate,
    case when is_known then control_rate end as held_out_churn_rate,
    {%- for suffix, saved in {'': 'saved', '_low': '(saved - below)', '_high': '(saved + above)'}.items() %}
    {{ saved }} as saved{{ suffix }},
    {{ saved }} * value_each - outlay as profit{{ suffix }},
    {%- endfor %}
    reason_kind as finding,
    reason as verdict
from judged
