{# What can be wrong with a row, as a list of {when, finding, example} in SQL. The first that holds is the row's finding.
   Each tests the typed value first, so that a sound row costs little. No example shows an id. #}
{% macro row_checks(input, part) %}
    {% if not part.columns %}
        {{ return([]) }}
    {% endif %}
    {% set rules = ebb.input_columns(input) %}
    {% set blanks, checks = [], [] %}

    {% for name, column in part.columns.items() %}
        {% do blanks.append(ebb.is_blank('given_' ~ name)) %}
        {% do checks.extend(ebb.column_checks(input, name, rules[name], column)) %}
    {% endfor %}
    {% set first = rules | first %}
    {% do checks.insert(0, {'when': 'case when ' ~ first ~ ' is null then ' ~ blanks | join(' and ') ~ ' end', 'finding': "'empty row'"}) %}

    {% if input == 'calls' %}
        {% do checks.append({'when': 'caller_id = callee_id', 'finding': "'self-call'"}) %}
    {% endif %}
    {% if ebb.has_input('excluded') and input != 'excluded' %}
        {% set excluded = 'select id from ' ~ ebb.used_rows('excluded') ~ ' as listed' %}
        {% for name in {'events': ['user_id'], 'calls': ['caller_id', 'callee_id'], 'networks': [], 'cancellations': []}.get(input, ['subscriber_id']) %}
            {% do checks.append({'when': name ~ ' in (' ~ excluded ~ ')', 'finding': "'excluded id'"}) %}
        {% endfor %}
    {% endif %}
    {% if 'target_type' in part.columns %}
        {% do checks.append({
            'when': "case when target_type is null and given_target_type is not null and event_type = 'reaction' then not "
                ~ ebb.is_blank('given_target_type') ~ ' end',
            'finding': "'unknown target'",
            'example': ebb.shown_value('target_type', part.columns.target_type),
        }) %}
    {% endif %}
    {{ return(checks) }}
{% endmacro %}


{# The checks that can give one of the findings seen, or all of them on a first pass. SQL's CASE needs at least one. #}
{% macro checks_needed(checks, seen) %}
    {% set needed = [] %}
    {% for check in checks if not seen or seen.findings | select('in', check.finding) | list %}
        {% do needed.append(check) %}
    {% endfor %}
    {{ return(needed or [{'when': 'false', 'finding': ebb.to_text('null')}]) }}
{% endmacro %}


{% macro column_checks(input, name, rule, column) %}
    {% set given = 'given_' ~ name %}
    {% set example = ebb.shown_value(name, column) %}
    {% set is_unread = name ~ ' is null' if rule.get('required')
        else 'case when ' ~ name ~ ' is null then not ' ~ ebb.is_blank(given) ~ ' end' %}

    {% if rule.type == 'id' %}
        {{ return([
            {'when': is_unread, 'finding': "'no id'", 'example': ebb.quoted(column.name ~ ' is empty')},
            {'when': ebb.is_damaged_id(column, given), 'finding': "'damaged id'", 'example': ebb.quoted(column.name ~ ' is a rounded number')},
        ]) }}

    {% elif rule.type == 'time' %}
        {% set doubt = 'case when ' ~ ebb.is_ambiguous_date(given) ~ " then 'ambiguous date' else 'unreadable time' end" %}
        {% set checks = [
            {'when': is_unread, 'finding': doubt if column.kind == 'text' else "'unreadable time'", 'example': example},
            {'when': name ~ " < date '1900-01-01'", 'finding': "'unreadable time'", 'example': example},
        ] %}
        {% if input == 'churn' %}
            {#- A table of all customers leaves the date empty for those who stay. #}
            {% do checks.insert(0, {'when': name ~ ' is null and ' ~ ebb.is_blank(given), 'finding': "'no date'"}) %}
        {% endif %}
        {% if rule.get('required') %}
            {% do checks.append({'when': name ~ ' > ' ~ ebb.today(), 'finding': "'future time'", 'example': example}) %}
        {% endif %}
        {{ return(checks) }}

    {% elif rule.type == 'word' and name != 'target_type' %}
        {{ return([
            {'when': is_unread, 'finding': "'unknown type'", 'example': example},
            {'when': name ~ " = 'ignore'", 'finding': "'ignored type'", 'example': example},
        ]) }}

    {% elif rule.type in ('number', 'count', 'duration') %}
        {% set doubt = 'case when ' ~ ebb.is_ambiguous_number(given) ~ " then 'ambiguous number' else 'unreadable number' end" %}
        {% set checks = [{'when': is_unread, 'finding': doubt if column.kind == 'text' else "'unreadable number'", 'example': example}] %}
        {% if rule.type == 'count' %}
            {% do checks.extend([
                {'when': name ~ ' = 0', 'finding': "'zero count'"},
                {'when': '(' ~ name ~ ' not between 1 and 1e9 or ' ~ name ~ ' != floor(' ~ name ~ '))', 'finding': "'unreadable number'", 'example': example},
            ]) %}
        {% endif %}
        {{ return(checks) }}
    {% endif %}
    {{ return([]) }}
{% endmacro %}


{# Their column's name and value, on one line. An instant's text would be in the host's zone, so its day stands for it. #}
{% macro shown_value(name, column) -%}
    {%- set text = ebb.to_text(name if column.kind == 'instant' else 'given_' ~ name) -%}
    {{ ebb.quoted(column.name ~ ' is ') }} || coalesce('"' || {{ ebb.rewritten('left(' ~ text ~ ', 40)', '[\\x00-\\x1f]', ' ') }} || '"', 'empty')
{%- endmacro %}
