{# What reading times needs of each engine. Bad text gives null, never an error. Only a JSON path gets that from PostgreSQL 15's parser. #}

{# Text in ISO's form as a timestamp or a timestamptz. #}
{% macro try_time(text, type) -%}
    {%- if target.type == 'duckdb' -%}
        try_cast({{ text }} as {{ type }})
    {%- elif target.type == 'postgres' -%}
        {%- set day = '[1-9][0-9]{3}(-(0[1-9]|1[0-2])-|/(0[1-9]|1[0-2])/)(0[1-9]|[1-3][0-9])' -%}
        {%- set clock = '(([01]?[0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]*)?)?|24:00:00)' -%}
        {%- set offset = '(Z|[-+](0[0-9]|1[0-5])(:?[0-5][0-9])?)' if type == 'timestamptz' else '' -%}
        {#- Every month has 28 days. Fractions of a second are dropped, because rounding one can change the day. -#}
        case
            when {{ ebb.matches(text, day ~ '([ T]' ~ clock ~ offset ~ ')?') }}
                and (substr({{ text }}, 9, 2) <= '28' or to_jsonb(replace(left({{ text }}, 10), '/', '-')) @? '$.datetime("YYYY-MM-DD")')
                then cast({{ ebb.rewritten(text, '[.][0-9]*', '') if offset else text }} as {{ type }})
        end
    {%- elif type == 'timestamptz' -%}
        {#- Spark's timestamp is an instant, and the session's zone is UTC. It needs dashes, and seconds before an offset, and has no 24:00. -#}
        try_cast({{ ebb.rewritten(ebb.rewritten(text, '/([0-9]+)/', '-\\1-'), '([ T][0-9]+:[0-9]+)([-+Z])', '\\1:00\\2') }} as timestamp)
    {%- else -%}
        coalesce(try_cast({{ text }} as timestamp), try_cast({{ ebb.rewritten(text, '[ T]24:00:00$', '') }} as timestamp) + interval 1 day)
    {%- endif -%}
{%- endmacro %}


{# The day of text that fits one of some strptime patterns. Those with %z are converted to ebb_time_zone. #}
{% macro day_of_pattern(text, patterns) -%}
    {%- if target.type == 'duckdb' -%}
        {%- set time -%}
            try_strptime({{ text }}, [{% for pattern in patterns %}{{ ebb.quoted(pattern) }}{{ ', ' if not loop.last }}{% endfor %}])
        {%- endset -%}
        {{ ebb.day_of_instant(time) if '%z' in patterns[0] else 'cast(' ~ time ~ ' as date)' }}
    {%- else -%}
        {%- set day = ebb.postgres_day if target.type == 'postgres' else ebb.spark_day -%}
        coalesce({% for pattern in patterns %}{{ day(text, pattern) }}{{ ', ' if not loop.last }}{% endfor %})
    {%- endif -%}
{%- endmacro %}


{# PostgreSQL is given the text's fields, and their names. Its two-digit years end in 2069, and strptime's in 2068.
   It takes an offset only with a time, so a microsecond field of 0 is added. #}
{% macro postgres_day(text, pattern) -%}
    {%- set codes, names, shape = ebb.definitions().get('postgres_time_codes'), [], [] -%}
    {%- for code, literal in modules.re.findall('%-?(.)|([^%]+)', pattern) if execute -%}
        {%- do names.append(codes[code].get('name') if code else none) -%}
        {%- do shape.append(codes[code].shape if code else modules.re.escape(literal).replace('\\ ', '\\s+')) -%}
    {%- endfor -%}
    {%- set fields = 'array_to_string(regexp_match(' ~ text ~ ', ' ~ ebb.quoted('(?i)^' ~ shape | join ~ '$') ~ "), ' ', '0') || ' 0'" -%}
    {%- set path = '$.datetime("' ~ names | select | join(' ') ~ ' US")' -%}
    {%- set time = 'jsonb_path_query_first(to_jsonb(' ~ fields ~ "), '" ~ path ~ "', silent => true) #>> '{}'" -%}
    {%- set time = 'replace(' ~ time ~ ", '2069-', '1969-')" if '%y' in pattern else time -%}
    {{ ebb.day_of_instant('cast(' ~ time ~ ' as timestamptz)') if '%z' in pattern else 'cast(' ~ time ~ ' as date)' }}
{%- endmacro %}


{# Spark cannot parse a weekday, which adds nothing. Its two-digit years end in 2099, and strptime's in 2068. #}
{% macro spark_day(text, pattern) -%}
    {%- set text = ebb.rewritten(text, '(?i)(mon|tue|wed|thu|fri|sat|sun)[a-z]*', '') if '%a' in pattern | lower else text -%}
    {%- set time = 'try_to_timestamp(' ~ text ~ ', ' ~ ebb.quoted(adapter.java_time_pattern(pattern)) ~ ')' -%}
    {%- set day = ebb.day_of_instant(time) if '%z' in pattern else 'cast(' ~ time ~ ' as date)' -%}
    {{ 'add_months(' ~ day ~ ', if(year(' ~ day ~ ') > 2068, -1200, 0))' if '%y' in pattern else day }}
{%- endmacro %}


{# The day in ebb_time_zone of a timestamp with a zone, whatever the session's zone. #}
{% macro day_of_instant(instant) -%}
    {%- set zone = ebb.setting('time_zone') -%}
    {%- if target.type == 'ebbspark' -%}
        cast(from_utc_timestamp({{ instant }}, {{ ebb.quoted(zone) }}) as date)
    {%- elif target.type == 'duckdb' and zone == 'UTC' -%}
        {#- UTC needs no calendar, which makes it twenty times as fast. -#}
        cast(make_timestamp(epoch_us({{ instant }})) as date)
    {%- else -%}
        cast(timezone({{ ebb.quoted(zone) }}, {{ instant }}) as date)
    {%- endif -%}
{%- endmacro %}


{# The day in ebb_time_zone of a number of seconds since 1970. The bounds are those of each engine's timestamp. #}
{% macro day_of_epoch(seconds) -%}
    {{ ebb.day_of_instant({
        'duckdb': 'try(to_timestamp(floor($seconds)))',
        'postgres': 'to_timestamp(case when $seconds between -2e11 and 9e12 then floor($seconds) end)',
        'ebbspark': 'timestamp_seconds(case when abs($seconds) < 9e12 then floor($seconds) end)',
    }[target.type].replace('$seconds', seconds)) }}
{%- endmacro %}
