-- One row per input and finding about how its ids match others: those of its feed, or its own in another spelling.
{{ config(materialized='ephemeral') }}

with fed as (

    select distinct role, id
    from {{ ref('input_ids') }}
    where is_in_feed and role in ('network', 'subscriber') and coalesce(finding = 'excluded id', true)

),

lists as (

    select listed.input, listed.id, fed.id is not null as is_matched
    from (select distinct input, id from {{ ref('listed') }} where finding is null) as listed
    left join fed
        on listed.id = fed.id and fed.role = case when listed.input in ('networks', 'cancellations') then 'network' else 'subscriber' end

),

{%- if ebb.scores_subscribers() %}

numbers as (

    select input, id, is_matched, {{ ebb.digits_of('id') }} as digits
    from (
        select 'calls' as input, id, true as is_matched from fed where role = 'subscriber'
        union all
        select input, id, is_matched from lists where input not in ('networks', 'cancellations')
    ) as ids
    where {{ ebb.is_phone_like('id') }}

),

respelt as (

    -- One number has the same last digits with and without its leading zero, punctuation or country code.
    select own.input, count(distinct own.id) as ids, min(own.id || ' and ' || other.id) as example
    from numbers as own
    inner join numbers as other
        on right(own.digits, 8) = right(other.digits, 8) and own.id != other.id and other.input = 'calls'
    where
        (not own.is_matched or (own.input = 'calls' and length(own.digits) >= 7))
        and abs(length(own.digits) - length(other.digits)) <= 3
        and right(own.digits, length(other.digits)) = right(other.digits, length(own.digits))
    group by own.input

),

{%- endif %}

matches as (

    select
        input,
        count(*) as ids,
        {{ ebb.total('1', 'not is_matched') }} as unmatched_ids,
        min(case when not is_matched then id end) as example,
        max(case when not is_matched then id end) as other_example
    from lists
    group by input

)

select
    input,
    case
        when unmatched_ids < ids or input in ('excluded', 'contacts') then 'unmatched id'
        when input = 'networks' then 'no id matches a network'
        when input = 'cancellations' then 'no id matches an account'
        else 'no id matches a caller'
    end as finding,
    unmatched_ids as row_count,
    case when unmatched_ids = ids then 'its ids look like ' else 'in no row of the feed, such as ' end
    || example || case when other_example != example then ' and ' || other_example else '' end as example
from matches
where
    case
        -- A roster names people who never call. An excluded id may be a member's, and is in no stored count.
        when input in ('networks', 'subscribers') then unmatched_ids = ids
        when input = 'excluded' then {{ not ebb.scores_networks() }} and unmatched_ids > 0 and {{ ebb.planned('calls', 'first_index') }} = 0
        else unmatched_ids > 0
    end

{%- if ebb.scores_subscribers() %}

union all

-- A few numbers share their last digits by chance.
select
    respelt.input,
    case
        when {{ not ebb.setting('phone_region') }} and 100 * respelt.ids >= (select count(*) from numbers where numbers.input = respelt.input)
            then 'numbers spelt two ways'
        else 'numbers alike'
    end,
    0,
    respelt.example
from respelt
{%- endif %}
