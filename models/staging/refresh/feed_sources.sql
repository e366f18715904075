-- A first look at the feeds: one row per file or relation, month and finding, and for calls per duration.
-- A file whose fingerprint is the last run's is not opened, and keeps its rows from then.
{{ config(materialized='stored', post_hook="{{ ebb.check_lines(['events', 'calls']) }}") }}
-- depends_on: {{ ref('run_settings') }}

{%- set feeds = ebb.given_inputs(['events', 'calls']) %}
{%- set columns = [
    'input', 'source', 'fingerprint', 'month_index', 'finding', 'is_used', 'answered_seconds', 'row_count', 'events', 'checksum', 'day_bits',
    'example', 'other_example',
] %}
{%- set remembers = target.type == 'duckdb' and ebb.past() and not flags.FULL_REFRESH %}

{%- for input in feeds or ['events'] %}
{%- if target.type == 'duckdb' %}
{#- Whether a call is a repeat depends on every file. #}
{%- set fingerprint %}
    md5(files.file || files.fingerprint || files.columns || '{{ ebb.origin(input) }}' || case
        when regexp_matches(files.columns, '"(call_id|direction)": ')
            then (select md5(string_agg(file || fingerprint order by file)) from {{ ref('input_files') }} where input = 'calls')
        else ''
    end)
{%- endset %}
{%- set seen %}
    select fingerprint from {{ this }}
    group by fingerprint
    -- Rows that were in the future may not be now.
    having count(case when finding = 'future time' and month_index <= {{ ebb.month_index(ebb.today()) }} then 1 end) = 0
{%- endset %}
{%- set is_seen = 'coalesce(' ~ fingerprint ~ ' in (' ~ seen ~ '), false)' if remembers else 'false' %}
{%- endif %}
{%- set parts = ebb.input_parts(input, 'not ' ~ is_seen | default('false')) %}
{{ 'union all' if not loop.first }}
select {{ columns | join(', ') }}
from (
    select
        '{{ input }}' as input,
        sources.source,
        {{ '(select ' ~ fingerprint ~ ' from ' ~ ref('input_files') ~ " as files where files.input = '" ~ input ~ "' and files.file = sources.source)"
            if target.type == 'duckdb' else ebb.to_text('null') }} as fingerprint,
        counted.*
    from (
        values (0, 0, {{ ebb.to_text("''") }})
        {%- for part in parts %}{% set number = loop.index %}
        {%- for source in part.get('files', [part.relation]) %}, ({{ number }}, {{ loop.index0 }}, {{ ebb.quoted(source) }}){% endfor %}
        {%- endfor %}
    ) as sources (part, file_index, source)
    left join (
        select
            part,
            file_index,
            month_index,
            finding,
            is_used,
            lasted as answered_seconds,
            count(*) as row_count,
            {{ 'sum(coalesce(event_count, 1))' if input == 'events' else ebb.to_double('null') }} as events,
            {{ ebb.total(ebb.quick_hash(ebb.columns_in(parts)) ~ ' & 1048575') }} as checksum,
            bit_or({{ ebb.day_bit('case when month_index is not null then occurred_at end') }}) as day_bits,
            min(example) as example,
            max(example) as other_example
        from (
            select
                *,
                {%- if input == 'calls' %}
                -- The long-call limit is needed before ids are checked, so it leaves out those that can be told now.
                case
                    when
                        is_used and not is_repeat and from_id != to_id and from_id != '' and to_id != ''
                        {%- for id in ['from_id', 'to_id'] if ebb.has_input('excluded') %}
                        and {{ id }} not in (
                            select coalesce({{ ebb.read_id({'sql': 'given_id', 'kind': 'text'}) }}, '')
                            from {{ ref('list_rows') }} as listed where input = 'excluded'
                        )
                        {%- endfor %}
                        then answered_seconds
                end as lasted
                {%- else %}
                {{ ebb.to_double('null') }} as lasted
                {%- endif %}
            from ({{ ebb.feed_rows(input, parts) }}) as feed
        ) as measured
        -- Each unknown word is kept, for the message that lists them.
        group by part, file_index, month_index, finding, is_used, lasted, case when finding = 'unknown type' then example end
    ) as counted on sources.part = counted.part and sources.file_index = counted.file_index
    where sources.part > 0
) as looked
{%- if remembers %}
{%- set unchanged %}
fingerprint in (
    select {{ fingerprint }} from {{ ref('input_files') }} as files where input = '{{ input }}' and duplicate_of is null and {{ is_seen }}
)
{%- endset %}
{{ ebb.and_kept_rows(columns, unchanged) }}
{%- endif %}
{%- endfor %}
{{ ebb.and_kept_rows(columns, "input not in ('" ~ feeds | join("', '") ~ "')") if remembers }}
{#- dbt learns of a ref() only while it parses. #}
-- depends_on: {{ ref('list_rows') }}
