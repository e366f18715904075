-- One row per feed: from which month it is counted again, or why it cannot be. Counts before frozen_index cannot be made
-- again, because raw rows that they need have expired. first_index is past every month when nothing has changed.
{%- set never = 9999 * 12 %}
{%- set ledger = ref('last_ledger') %}

with changes as (

    select * from {{ ref('feed_changes') }}

),

states as (

    {%- for input in ebb.given_inputs(['events', 'calls']) or ['events'] %}
    {%- set feed, current, redefined = ebb.feed(input), ebb.definition(input), [] %}
    {%- set last = ebb.rows_of('select definition from ' ~ ledger ~ " as ledger where input = '" ~ input ~ "' limit 1", ledger) %}
    {%- set stored = fromjson(last[0][0]) if last else current %}
    {#- A new word changes no count. #}
    {%- for name, value in current.items() if stored.get(name, none if name.startswith('ebb_') else value) != value %}
    {%- do redefined.append(name ~ ' has changed from ' ~ (stored.get(name) or 'unset') ~ ' to ' ~ (value or 'unset')) %}
    {%- endfor %}
    {%- set counts = 'coalesce((select max(started_at) from ' ~ ref('stored_counts') ~ " as counts where relation = '@'), timestamp '2000-01-01')" %}
    {{ 'union all' if not loop.first }}
    select
        '{{ input }}' as input,
        {{ feed.context }} as context,
        {{ feed.reach }} as reach,
        {{ ebb.to_text(ebb.quoted(tojson(current))) }} as definition,
        {{ ebb.to_text(ebb.quoted(ebb.origin(input))) }} as origin,
        {{ ebb.to_text(ebb.quoted(redefined | join(', and '))) }} as redefined,
        {{ stored.synthetic != current.synthetic }} as is_mixed,
        max(counted_index) as ledger_index,
        -- The ledger is written first, so a run that broke off, or did not select them, leaves the counts behind it.
        {%- if ebb.past(feed.flows) %}
        case when {{ counts.replace('@', feed.flows) }} < max(started_at) then max(first_index) else {{ never }} end
        {%- else %}
        0
        {%- endif %} as behind_index,
        coalesce(max(origin) != '{{ ebb.origin(input) }}', true)
        {%- if flags.FULL_REFRESH or (input == 'calls' and ebb.setting('sensitivity')) %} or true
        {%- elif input == 'events' and ebb.scores_members() %}
        or {{ counts.replace('@', 'member_flows') ~ ' < max(started_at)' if ebb.past('member_flows') else 'true' }}
        {%- endif %} as wants_all
    from {{ ledger }}
    where input = '{{ input }}'
    {%- endfor %}

),

expiry as (

    -- Rows expire from the old end. Another time zone can move the first one by a day.
    select states.input, max(changes.month_index) as expired_index
    from states
    left join (select input, min(raw_day) as raw_day from changes as present where is_there group by input) as oldest
        on states.input = oldest.input
    left join changes
        on
            states.input = changes.input
            and changes.is_fed
            and coalesce({{ ebb.add_days('changes.stored_day', "case when states.redefined = '' then 0 else 1 end") }} < oldest.raw_day, true)
    group by states.input

),

bounds as (

    select
        states.*,
        expiry.expired_index,
        coalesce(expiry.expired_index + 1 + states.context, 0) as frozen_index,
        case when states.ledger_index is not null then least(states.ledger_index, states.behind_index - 1) end as counted_index
    from states
    inner join expiry on states.input = expiry.input

),

differences as (

    select
        bounds.input,
        min(case when is_kept and has_changed then month_index end) as changed_index,
        min(case when is_kept and raw_rows > 0 then month_index end) as raw_index,
        min(case when is_kept and is_fed and not is_there and stored_rows >= 30 and month_index <= counted_index then month_index end)
            as shrunk_index,
        2 * {{ ebb.total('abs(raw_rows - stored_rows)', 'is_kept and is_fed and month_index <= counted_index') }}
        > {{ ebb.total('stored_rows', 'is_kept and is_fed and month_index <= counted_index') }} as is_unlike,
        {{ ebb.total('raw_rows - stored_rows', 'month_index < frozen_index and raw_rows > stored_rows') }} as too_late_rows
    from bounds
    left join (
        select changes.*, changes.month_index > coalesce(expiry.expired_index, 0) as is_kept
        from changes
        inner join expiry on changes.input = expiry.input
    ) as months on bounds.input = months.input
    group by bounds.input

),

planned as (

    select
        *,
        greatest(frozen_index, case when wants_all then 0 else least(coalesce(changed_index - reach, {{ never }}), behind_index) end)
            as first_index,
        counted_index + 1 - reach - context as needed_index,
        'it no longer holds all of ' || {{ ebb.month_name('expired_index') }} as gone
    from bounds
    inner join differences using (input)

)

select
    input,
    cast(first_index as integer) as first_index,
    cast(first_index - context as integer) as read_index,
    cast(frozen_index as integer) as frozen_index,
    case when first_index > 0 then counted_index end as counted_index,
    definition,
    origin,
    case
        when is_mixed then 'this database holds {{ "your own" if ebb.is_demo() else "synthetic" }} data, and the two must not mix.'
        when frozen_index > 0 and redefined != '' then
            'the stored months cannot be counted again, because ' || gone || '. But ' || redefined || '. Change it back, or restore the old rows.'
        when frozen_index > 0 and (expired_index >= needed_index or raw_index > counted_index + 1) then
            'to go on from ' || {{ ebb.month_name('greatest(counted_index, expired_index)') }} || ' it needs every row from '
            || {{ ebb.month_name('greatest(needed_index, 1900 * 12)') }} || ' on, but ' || gone || '. Supply those rows.'
        when frozen_index > 0 and is_unlike then 'it looks like another feed, as their monthly row counts differ by over half.'
        when shrunk_index is not null and {{ not flags.FULL_REFRESH }} then
            'it has lost over half of its rows for ' || {{ ebb.month_name('shrunk_index') }}
            || ' since they were counted. Restore them or, if the input is right, run with --full-refresh.'
    end as refusal,
    case
        when too_late_rows > 0 or (frozen_index > 0 and ({{ flags.FULL_REFRESH }} or frozen_index > counted_index + 1 - reach - {{ ebb.setting('late_months') }})) then
            'Counts before ' || {{ ebb.month_name('frozen_index') }} || ' are frozen as they were stored, because the ' || input || ' input'
            || substring(gone, 3) || '.'
            || case when too_late_rows > 0 then ' They leave out at least ' || {{ ebb.to_text('too_late_rows') }} || ' row(s) that came later.' else '' end
    end as notice
from planned
