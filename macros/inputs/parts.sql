{# An input as a list of parts, each a relation or a group of files with one layout:
   `label` names it in messages, `relation` is SQL to select from, `columns` holds {sql, kind} under ebb's names.
   The list is empty while dbt parses, under --empty, and while it compiles before a relation exists. #}
{% macro input_parts(input) %}
    {% set relations, patterns = [], [] %}
    {% if ebb.is_demo() and input not in ('excluded', 'cancellations', 'contacts') %}
        {% do relations.append(ref('demo_' ~ input) | string) %}
    {% endif %}
    {% for place in (ebb.setting(input) or []) | unique %}
        {% set relation = ebb.named_relation(place) %}
        {% if (relation or place).startswith('__dbt__cte__') %}
            {% do ebb.stop('ebb_' ~ input ~ ' is an ephemeral model, whose columns cannot be looked up. Make it a view.') %}
        {% endif %}
        {% do relations.append(relation) if relation else patterns.append(place) %}
    {% endfor %}
    {% if not ebb.reads_rows() %}
        {# Rows are checked against the excluded ids, and dbt learns of a ref() only while it parses. #}
        {% for place in ebb.setting('excluded') or [] %}
            {% do ebb.named_relation(place) %}
        {% endfor %}
        {{ return([]) }}
    {% endif %}

    {% set parts = adapter.dispatch('file_parts', 'ebb')(input, patterns) if patterns else [] %}
    {% for relation in relations %}
        {% if adapter.dispatch('relation_exists', 'ebb')(relation) %}
            {% do parts.append(ebb.typed_part(input, relation, relation)) %}
        {% elif flags.WHICH in ('run', 'build') %}
            {% do ebb.stop(
                'ebb_' ~ input ~ ' is ' ~ relation ~ ', and there is no such table or view. Check the name, and that it is built and its database attached.'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{# The relation that a place names, as SQL, or none for a file. A ref() or source() becomes a dependency of the model. #}
{% macro named_relation(place) %}
    {% set re = modules.re %}
    {% set call = re.fullmatch('\\s*(?:\\{\\{)?\\s*(ref|source)\\((.+)\\)\\s*(?:\\}\\})?\\s*', place) %}
    {% if call %}
        {% set names = re.findall('[\'"]([^\'"]+)[\'"]', call.group(2)) %}
        {{ return((ref(*names) if call.group(1) == 'ref' else source(*names)) | string) }}
    {% endif %}
    {% set name = '(?:[^\\W\\d][\\w$]*|"[^"]+"|`[^`]+`)' %}
    {% set is_file = re.search('(?i)\\.(csv|tsv|psv|txt|dat|gz|zst|zip|parquet|pq|xlsx?|ods|json|jsonl|ndjson)$', place) %}
    {{ return(place if re.fullmatch(name ~ '(\\.' ~ name ~ '){1,2}', place) and not is_file else none) }}
{% endmacro %}


{# A part whose engine knows its columns' names and types. #}
{% macro typed_part(input, label, relation) %}
    {% set theirs = [] %}
    {% for name, type in adapter.dispatch('column_types', 'ebb')(relation) %}
        {% set quote = adapter.quote('')[0] %}
        {% do theirs.append({'name': name, 'sql': adapter.quote(name.replace(quote, quote * 2)), 'kind': ebb.kind_of_type(type)}) %}
    {% endfor %}
    {{ return({'label': label, 'relation': relation, 'columns': ebb.match_columns(input, label, theirs)}) }}
{% endmacro %}


{# An instant is a point in time, and a clock time has no zone. Any other type is read through its text. #}
{% macro kind_of_type(type) %}
    {% for kind, pattern in {
        'text': 'varchar.*|character varying.*|text|string',
        'integer': 'u?(tiny|small|big|huge)?int(eger)?',
        'float': 'float|real|double.*',
        'decimal': '(decimal|numeric).*',
        'instant': 'timestamptz|timestamp.* with time zone',
        'clock': 'date|datetime|timestamp.*',
    }.items() if modules.re.fullmatch(pattern, type | lower) %}
        {{ return(kind) }}
    {% endfor %}
    {{ return('other') }}
{% endmacro %}


{# The different values in a column's first rows, as text. #}
{% macro first_values(part, column) %}
    {{ return(run_query(
        'select distinct given from (select ' ~ ebb.to_text(column.sql) ~ ' as given from ' ~ part.relation ~ ' limit 1000) as first_rows'
    ).columns[0].values() | select | sort(case_sensitive=true)) }}
{% endmacro %}


{# The name of the first of some patterns that one of a column's values settles on. The scan ends at that value.
   A later value that disagrees stops the run, so it does not matter which one the engine meets first. #}
{% macro first_evidence(part, column, patterns) %}
    {% set text = ebb.tidy_text(ebb.to_text(column.sql)) %}
    {% set query %}
        select case {% for reading, pattern in patterns.items() %} when {{ ebb.matches(text, pattern) }} then '{{ reading }}' {% endfor %} end
        from {{ part.relation }}
        where {{ ebb.matches(text, patterns.values() | join('|')) }}
        limit 1
    {% endset %}
    {% set rows = run_query(query).rows %}
    {{ return(rows[0][0] if rows else none) }}
{% endmacro %}
