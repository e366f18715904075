{# What can be wrong with a row but for its ids, as a list of {when, finding, example} in SQL. The first that holds is the
   row's finding. Each tests the typed value first, so that a sound row costs little. #}
{% macro row_checks(input, part) %}
    {% set rules, blanks, checks = ebb.input_columns(input), [], [] %}
    {% for name, rule in rules.items() if name in part.columns %}
        {% set column, given = part.columns[name], 'given_' ~ name %}
        {% set example = ebb.shown_value(input, name, rule.type, column, part) %}
        {% set is_filled = 'case when ' ~ name ~ ' is null then not ' ~ ebb.is_blank(given) ~ ' end' %}
        {% do blanks.extend([ebb.is_blank(given)] if rule.get('required') else []) %}
        {% set found = [] %}
        {% if rule.type == 'id' and column.kind == 'float' %}
            {% do found.append((ebb.is_damaged_id(column, given), "'damaged id'")) %}
        {% elif rule.type == 'time' %}
            {% if input in ('churn', 'cancellations') %}
                {#- A table of all customers leaves the date empty, or far off, for those who stay. #}
                {% do found.append((name ~ ' is null and ' ~ ebb.is_blank(given), "'no date'")) %}
                {% do found.append((name ~ ' is null and lower(' ~ ebb.read_label({'sql': given}) ~ ") = 'withdrawn'", "'withdrawn'")) %}
            {% endif %}
            {% set doubt = 'case when ' ~ ebb.is_ambiguous_date(given) ~ " then 'ambiguous date' else 'unreadable time' end" %}
            {% do found.append((name ~ ' is null' if rule.get('required') else is_filled, doubt if column.kind == 'text' else "'unreadable time'")) %}
            {% do found.append((name ~ " < date '1900-01-01'", "'unreadable time'")) %}
            {% if rule.get('required') %}
                {% do found.append((name ~ ' > ' ~ ebb.add_days(ebb.today(), 3650 if input in ('churn', 'cancellations') else 0), "'future time'")) %}
            {% endif %}
        {% elif rule.type == 'word' and name != 'target_type' %}
            {% do found.extend([(name ~ ' is null' if name == 'event_type' else is_filled, "'unknown type'"), (name ~ " = 'ignore'", "'ignored type'")]) %}
        {% elif rule.type in ('number', 'count', 'duration') %}
            {% set doubt = 'case when ' ~ ebb.is_ambiguous_number(given) ~ " then 'ambiguous number' else 'unreadable number' end" %}
            {% do found.append((is_filled, doubt if column.kind == 'text' else "'unreadable number'")) %}
            {% if rule.type == 'count' %}
                {% do found.append((name ~ ' = 0', "'zero count'")) %}
                {% do found.append(('(' ~ name ~ ' not between 1 and 1e9 or ' ~ name ~ ' != floor(' ~ name ~ '))', "'unreadable number'")) %}
            {% endif %}
        {% endif %}
        {% for when, finding in found %}
            {% do checks.append({'when': when, 'finding': finding, 'example': ebb.to_text('null') if finding in ("'no date'", "'withdrawn'", "'zero count'") else example}) %}
        {% endfor %}
    {% endfor %}
    {% if 'target_type' in part.columns %}
        {% do checks.append({
            'when': "case when target_type is null and given_target_type is not null and event_type = 'reaction' then not " ~ ebb.is_blank('given_target_type') ~ ' end',
            'finding': "'unknown target'", 'example': ebb.shown_value(input, 'target_type', 'word', part.columns.target_type, part),
        }) %}
    {% endif %}
    {% set may_be_empty = 'occurred_at is null' if 'occurred_at' in rules else 'true' %}
    {{ return([{'when': 'case when ' ~ may_be_empty ~ ' then ' ~ (blanks | join(' and ') or 'true') ~ ' end', 'finding': "'empty row'"}] + checks) }}
{% endmacro %}


{# Their column's name and value. A row's cells may have changed places, so text is quoted only where it looks like a try at
   this column's kind of value, and the person's cell does not. Any other is shown by its shape: xxx99@xxx.xx. #}
{% macro shown_value(input, name, type, column, part) -%}
    {%- set text = ebb.to_text(name if column.kind == 'instant' else 'given_' ~ name) -%}
    {%- set is_harmless = ebb.matches(text, {
        'time': ' *([0-9]{1,4}[-/. ]+([0-9]{1,2}|[A-Za-z]{3,9})[-/., ]+[0-9]{2,4}([ T,][ -?A-Z]{0,25})?|[A-Z][a-z]{2,8},? [ -?A-Za-z]{0,25}[12][0-9]{3}[ -?A-Z]{0,15})',
        'word': '([0-9]{0,2}[^@0-9\\x00-\\x1f]){0,40}[0-9]{0,2}',
    }.get(type, '[-+]?[0-9]{1,4}([.,][0-9]{1,3})*[ a-z]{0,4}')) if column.kind == 'text' else 'true' -%}
    {%- set person = {'events': 'user_id', 'calls': 'caller_id'}.get(input) -%}
    {%- set is_in_place = ' and ' ~ ebb.look_up('lower(' ~ person ~ ')', ebb.vocabulary(input, name)) ~ ' is null' if person and type == 'word' else '' -%}
    {%- if type == 'id' -%}
        {{ ebb.quoted(column.name ~ ' is a rounded number') }}
    {%- else -%}
        {{ ebb.quoted(column.name ~ ' is ') }} || case
            when {{ text }} is null then 'empty'
            when {{ is_harmless }}{{ is_in_place }} then '"' || {{ text }} || '"'
            else 'shaped like ' || {{ ebb.rewritten(ebb.rewritten('left(' ~ text ~ ', 40)', '[0-9]', '9'), '[^-9 .,:/+@_]', 'x') }}
        end
    {%- endif -%}
{%- endmacro %}
