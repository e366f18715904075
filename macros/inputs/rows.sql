{# The rows of some parts under ebb's column names, typed, with times as days. This is the only reader of raw rows. Ids and
   features stay as written, to be checked once each in input_ids. `finding` says what else is wrong with a row, and `example`
   shows it. With `months`, a first and a last index, a feed's other rows are left out, unread where the engine can skip them. #}
{% macro raw_rows(input, parts, months=none) %}
    {%- set rules = ebb.input_columns(input) %}
    {%- for part in parts or [{'columns': {}}] %}
    {%- set checks, time = ebb.row_checks(input, part), part.columns.get('occurred_at', {}) %}
    {{ 'union all' if not loop.first }}
    select
        {{ loop.index }} as part, file_index, {{ rules | join(', ') }},
        {%- for output in ['finding', 'example'] %}
        case when failed_check is not null then case failed_check {% for check in checks %}
            when {{ loop.index }} then {{ check.get(output, ebb.to_text('null')) }}
        {%- endfor %} end end as {{ output }}{{ ',' if loop.first }}
        {%- endfor %}
    from (
        select *, case {% for check in checks %} when {{ check.when }} then {{ loop.index }}{% endfor %} end as failed_check
        from (
            select *
                {%- for name, rule in rules.items() %}
                {%- set own = rule.get('view_of', name) %}
                , {{ ebb.read_column(input, name, rule.type, part.columns.get(own), 'given_' ~ own, part) }} as {{ name }}
                {%- endfor %}
            from (
                select {{ 'file_index' if 'files' in part else 0 }} as file_index
                    {%- for name, column in part.columns.items() %}
                    {%- set is_tidied = column.kind in ('text', 'other') and (rules[name].type not in ('id', 'word', 'label') or name.startswith('attribute')) %}
                    , {{ ebb.read_label(column) if is_tidied else column.sql }} as given_{{ name }}
                    {%- endfor %}
                {{ 'from ' ~ part.relation if part.columns else 'where 1 = 0' }}
                {%- if months and time.kind in ('instant', 'clock') %}
                {#- Two days cover any pair of time zones. #}
                {%- set margin = 2 if time.kind == 'instant' else 0 %}
                where {{ time.sql }} between {{ ebb.add_days(ebb.month_date(months[0]), -margin) }} and {{ ebb.add_days(ebb.month_date(months[1] + 1), margin) }}
                {%- endif %}
                {{ ebb.computed_once() }}
            ) as given
            {{ ebb.computed_once() }}
        ) as parsed
        {{ 'where ' ~ ebb.month_index('occurred_at') ~ ' between ' ~ months | join(' and ') if months }}
        {{ ebb.computed_once() }}
    ) as judged
    {%- endfor %}
{% endmacro %}


{% macro columns_in(parts) %}{{ return(parts | map(attribute='columns') | map('list') | sum(start=['occurred_at']) | unique | sort) }}{% endmacro %}


{% macro read_column(input, name, type, theirs, given, part) %}
    {% set column, is_number = theirs and dict(theirs, sql=given), type in ('number', 'count', 'duration') %}
    {% if type == 'id' or name == 'feature' %}
        {{ return('coalesce(' ~ (ebb.read_id(column) if column and column.kind in ('float', 'decimal') else ebb.to_text(column.sql if column else 'null')) ~ ", '')") }}
    {% elif not column %}
        {% set value = "'post'" if name == 'event_type' else 'null' %}
        {{ return(ebb.to_double(value) if is_number else 'cast(null as date)' if type == 'time' else ebb.to_text(value)) }}
    {% elif is_number %}
        {{ return(ebb.read_number(column, column.get('mark'), type == 'duration')) }}
    {% elif type == 'time' %}
        {{ return(ebb.read_day(column, column.get('format'))) }}
    {% endif %}
    {{ return(ebb.read_word(column, ebb.vocabulary(input, name), ebb.first_values(part.relation, theirs)) if type == 'word' else ebb.read_label(column)) }}
{% endmacro %}


{# A feed's rows with `is_used`, their month and `is_repeat`. Many systems number events by table or network, so an event_id repeats
   only within one member, type and month. Calls get their caller first. Where both parties' logs hold a call and no call_id
   says so, a day's incoming rows repeat its outgoing ones, as many as there are. #}
{% macro feed_rows(input, parts, months=none) %}
    {%- set has = ebb.columns_in(parts) %}
    {%- set key = 'event_id' if input == 'events' else 'call_id' %}
    {%- set alike = 'is_used, ' ~ ('network_id, feature, user_id, event_type' if input == 'events' else 'kind, from_end, to_end') %}
    {%- set order = 'occurred_at, ' ~ ('target_type nulls last, event_count' if input == 'events' else 'from_id, to_id, duration_seconds') %}
    {%- set day = 'partition by call_id is null, occurred_at, ' ~ alike %}
    select
        *,
        false
        {%- if key in has %}
        or ({{ key }} is not null and row_number() over (partition by {{ key }}, month_index, {{ alike }} order by {{ order }} nulls last) > 1)
        {%- endif %}
        {%- if 'direction' in has %}
        or (
            call_id is null and coalesce(direction = 'incoming', false)
            and count(case when direction = 'incoming' then 1 end) over ({{ day }} order by {{ order }} nulls last rows unbounded preceding)
            <= count(case when direction = 'outgoing' then 1 end) over ({{ day }})
        )
        {%- endif %} as is_repeat
    from (
        select
            *,
            {%- if input == 'calls' %}
            {%- for end, own, other in [('from', 'caller_id', 'callee_id'), ('to', 'callee_id', 'caller_id')] %}
            {%- set id = "case when direction = 'incoming' then " ~ other ~ ' else ' ~ own ~ ' end' %}
            {{ id }} as {{ end }}_id,
            -- Two logs may spell a number differently, but it ends alike.
            case when {{ ebb.is_phone_like(id) }} then right({{ ebb.digits_of(id) }}, 8) else {{ id }} end as {{ end }}_end,
            {%- endfor %}
            -- A message has no duration, and logs give a missed call 0 or -1.
            case when coalesce(kind, 'call') = 'call' and duration_seconds > 0 then duration_seconds end as answered_seconds,
            {%- endif %}
            {{ months[0] if months and months[0] == months[1] else ebb.month_index('occurred_at') }} as month_index,
            coalesce(finding = 'unknown target', true) as is_used
        from ({{ ebb.raw_rows(input, parts, months) }}) as typed
    ) as dated
{% endmacro %}


{# Reduced rows with their ids as ebb reads them. For each of `roles`, a column, they have given_<column>. `finding` is
   that of the first id with one. Most feeds have no odd id in most roles, and are spared the join. #}
{% macro with_ids(rows, roles) %}
    {%- set ids = ref('input_ids') %}
    {%- set odd = ebb.rows_of('select distinct role from ' ~ ids ~ ' as ids where is_odd', ids) | map('first') | list %}
    {%- set joined = roles.items() | selectattr(1, 'in', odd) | list %}
    select
        reduced.*,
        {%- for column, role in roles.items() %}
        {{ 'coalesce(as_' ~ column ~ '.id, given_' ~ column ~ ')' if role in odd else 'given_' ~ column }} as {{ column }},
        {%- endfor %}
        {%- for output in ['finding', 'twins'] %}
        coalesce({% for column, _ in joined %}as_{{ column }}.{{ output }}, {% endfor %}{{ ebb.to_text('null') }}) as {{ output }}{{ ',' if loop.first }}
        {%- endfor %}
    from {{ rows }} as reduced
    {%- for column, role in joined %}
    left join (select * from {{ ids }} as ids where is_odd and role = '{{ role }}') as as_{{ column }} on given_{{ column }} = as_{{ column }}.given
    {%- endfor %}
{% endmacro %}


{% macro is_phone_like(id) %}{{ ebb.matches(id, '[+(]?[0-9][-0-9 ().]*') }}{% endmacro %}

{% macro digits_of(id) %}{{ ebb.rewritten(id, '^[^1-9]+|[^0-9]', '') }}{% endmacro %}


{# What stands for an erased id. #}
{% macro id_digest(id) %}md5('ebb:' || {{ id }}){% endmacro %}

{% macro is_erased(id, erased=none) %}{{ ebb.id_digest(id) }} in (select digest from {{ erased or ref('erased_ids') }} as erased){% endmacro %}


{# Whether two spellings in the rows just read are one id, so that their reduced rows must be added up. #}
{% macro ids_merge(roles) %}
    {% set ids = ref('input_ids') %}
    {% set odd = '(select role, id from ' ~ ids ~ " as ids where is_odd and id != given and role in ('" ~ roles | join("', '") ~ "'))" %}
    {% set query = 'select 1 from ' ~ ids ~ ' as ids where is_in_feed and (role, id) in ' ~ odd ~ ' group by role, id having count(*) > 1 limit 1' %}
    {{ return(ebb.rows_of(query, ids) | length > 0) }}
{% endmacro %}
