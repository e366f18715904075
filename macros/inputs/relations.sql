{# What python/ebb/inputs decides about a file, for a relation, by the same definitions. PostgreSQL runs no Python. #}

{# Their column for each of ebb's that they have: the mapped one, else its namesake, else a synonym. #}
{% macro relation_columns(input, relation, types) %}
    {% set mapped, quote = ebb.setting(input ~ '_columns') or {}, adapter.quote('')[0] %}
    {% set theirs, taken, matched = [], [], {} %}
    {% for row in types %}
        {% do theirs.append({'name': row[0], 'key': ebb.column_key(row[0]), 'sql': adapter.quote(row[0].replace(quote, quote * 2)), 'kind': ebb.kind_of_type(row[1])}) %}
    {% endfor %}
    {% for name in mapped.values() %}{% do taken.append(ebb.column_key(name)) %}{% endfor %}
    {% set free = theirs | rejectattr('key', 'in', taken) | list %}

    {% for name, rule in ebb.input_columns(input).items() if 'view_of' not in rule and mapped.get(name, name) is not none %}
        {% if name in mapped %}
            {% set found = theirs | selectattr('name', 'eq', mapped[name]) | list or theirs | selectattr('key', 'eq', ebb.column_key(mapped[name])) | list %}
        {% else %}
            {% set found = free | selectattr('key', 'eq', name.replace('_', '')) | list or free | selectattr('key', 'in', rule.also.replace('_', '').split()) | list %}
        {% endif %}
        {% set found = found | selectattr('key', 'eq', 'date') | list if found | map(attribute='key') | sort == ['date', 'time'] else found %}
        {% set opening = 'The ' ~ input ~ ' input (' ~ relation ~ ') has ' %}
        {% set remedy = ' with ebb_' ~ input ~ '_columns, such as {' ~ name ~ ': ' ~ (found[0].name if found else 'my_column') ~ '}.' %}
        {% if found | length > 1 %}
            {% do ebb.stop(opening ~ 'more than one column that could be ' ~ name ~ ': ' ~ found | join(', ', 'name') ~ '. Rename all but one, or choose' ~ remedy) %}
        {% elif found %}
            {% do matched.update({name: dict(found[0], **ebb.notation(input, relation, found[0], rule.type if not name.startswith('attribute') else 'any'))}) %}
        {% elif rule.get('required') or name in mapped %}
            {% do ebb.stop(opening ~ 'no column ' ~ mapped.get(name, name) ~ '. Its columns are: ' ~ theirs | join(', ', 'name') | truncate(400) ~ '. Say which one is ' ~ name ~ remedy) %}
        {% endif %}
    {% endfor %}
    {{ return(matched) }}
{% endmacro %}


{# "User ID", userId and user_id are one name. #}
{% macro column_key(name) %}{{ return(modules.re.sub('[\\W_]', '', name | string | lower)) }}{% endmacro %}


{# Spark's timestamp is an instant. #}
{% macro kind_of_type(type) %}
    {% set type = 'timestamptz' if target.type == 'ebbspark' and type == 'timestamp' else type | lower %}
    {% for kind, pattern in ebb.definitions().evidence.kind.items() if modules.re.fullmatch(pattern, type) %}
        {{ return(kind) }}
    {% endfor %}
{% endmacro %}


{# A column's date `format` and decimal `mark`: as declared, or as its values show. #}
{% macro notation(input, relation, column, type) %}
    {% set evidence, settled = ebb.definitions().evidence, {} %}
    {% set lines = ebb.first_values(relation, column) | map('trim') | list if type not in ('id', 'label', 'word') and column.kind not in ('instant', 'clock') else [] %}
    {% if type in ('time', 'any') %}
        {% set is_year_last = modules.re.search('(?m)^' ~ ebb.time_patterns().year_last, lines | join('\n')) %}
        {% do settled.update(format=ebb.setting(input ~ '_date_format') or (is_year_last and ebb.first_evidence(relation, column, evidence.date_order)) or none) %}
        {% for format, pattern in evidence.compact_date.items() if type == 'time' and not settled.format
            and 2 * modules.re.findall('(?m)^' ~ pattern ~ '$', lines | join('\n')) | length > lines | length %}
            {% if format in ('%Y%m', 'spreadsheet') %}
                {% do ebb.stop('The ' ~ input ~ ' input has ambiguous dates in ' ~ column.name ~ ', such as ' ~ lines[lines | length // 2]
                    ~ '. Set ebb_' ~ input ~ '_date_format to ' ~ format ~ ', or to epoch_seconds if they count seconds.') %}
            {% endif %}
            {% do settled.update(format=format) %}
        {% endfor %}
    {% endif %}
    {% if type in ('number', 'count', 'duration', 'any') %}
        {% do settled.update(mark=ebb.setting(input ~ '_decimal_mark') or (ebb.first_evidence(relation, column, evidence.decimal_mark) if ',' in lines | join else 'point')) %}
    {% endif %}
    {{ return(settled) }}
{% endmacro %}


{# The different values in a column's first rows, as text. #}
{% macro first_values(relation, column) %}
    {% set query = 'select distinct given from (select ' ~ ebb.to_text(column.sql) ~ ' as given from ' ~ relation ~ ' limit 1000) as first_rows' %}
    {{ return(run_query(query).columns[0].values() | select | sort(case_sensitive=true)) }}
{% endmacro %}


{# The name of a pattern that one of a column's values fits. A value that fits another stops the run later, so any will do. #}
{% macro first_evidence(relation, column, patterns) %}
    {% set text = ebb.tidy_text(ebb.to_text(column.sql)) %}
    {% set query %}
        select case {% for reading, pattern in patterns.items() %} when {{ ebb.matches(text, pattern) }} then '{{ reading }}' {% endfor %} end
        from {{ relation }} where {{ ebb.matches(text, patterns.values() | join('|')) }} limit 1
    {% endset %}
    {{ return(run_query(query).columns[0].values() | first | default(none)) }}
{% endmacro %}
