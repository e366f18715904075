{# An input as a list of parts, each a relation or a group of files with one layout: `relation` is SQL to select from,
   and `columns` holds {name, sql, kind, format, mark} under ebb's names. Only files that meet `condition`, SQL on input_files,
   are among them. The list is empty while dbt parses, under --empty, and while it compiles before a relation exists. #}
{% macro input_parts(input, condition='true') %}
    {% set relations = [ref('demo_' ~ input) | string] if ebb.is_demo_input(input) else [] %}
    {% set patterns, parts = [], [] %}
    {% for place in (ebb.setting(input) or []) | unique %}
        {% set relation = ebb.named_relation(input, place) %}
        {% do relations.append(relation) if relation else patterns.append(place) %}
    {% endfor %}
    {% if target.type == 'duckdb' %}
        {% set files = ref('input_files') %}
        {% set query = 'select * from ' ~ files ~ " as files where input = '" ~ input ~ "' and duplicate_of is null and " ~ condition %}
        {% do parts.extend(ebb.file_parts(input, ebb.rows_of(query, files) if patterns else [])) %}
    {% elif patterns and ebb.reads_rows() %}
        {% do relations.append(ebb.view_of_files(input, patterns)) %}
    {% endif %}
    {% for relation in relations if ebb.reads_rows() %}
        {% set types = ebb.column_types(relation) %}
        {% if types %}
            {% do parts.append({'relation': relation, 'columns': ebb.relation_columns(input, relation, types)}) %}
        {% elif flags.WHICH in ('run', 'build') %}
            {% do ebb.stop('ebb_' ~ input ~ ' is ' ~ relation ~ ', and there is no such table or view. Check the name, and that it is built and its database attached.') %}
        {% endif %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{# The relation that a place names, as SQL, or none for a file. A ref() or source() becomes a dependency of the model. #}
{% macro named_relation(input, place) %}
    {% set re = modules.re %}
    {% set call = re.fullmatch('\\s*(?:\\{\\{)?\\s*(ref|source)\\((.+)\\)\\s*(?:\\}\\})?\\s*', place) %}
    {% if call %}
        {% set names = re.findall('[\'"]([^\'"]+)[\'"]', call.group(2)) %}
        {% set place = (ref(*names) if call.group(1) == 'ref' else source(*names)) | string %}
    {% endif %}
    {% if place.startswith('__dbt__cte__') %}
        {% do ebb.stop('ebb_' ~ input ~ ' is an ephemeral model, whose columns cannot be looked up. Make it a view.') %}
    {% endif %}
    {% set name = '(?:[^\\W\\d][\\w$]*|"[^"]+"|`[^`]+`)' %}
    {% set is_file = re.search('(?i)\\.([ctp]sv|txt|dat|gz|zst|bz2|xz|zip|parquet|pq|xls[xmb]?|ods|json|jsonl|ndjson)$', place) %}
    {{ return(place if call or (re.fullmatch(name ~ '(\\.' ~ name ~ '){1,2}', place) and not is_file) else none) }}
{% endmacro %}
