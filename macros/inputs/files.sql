{# Some rows of input_files as parts: one for each layout, with `files` in the order that `file_index` counts them. #}
{% macro file_parts(input, files) %}
    {% set parts = [] %}
    {% for _, alike in files | selectattr('input', 'eq', input) | sort(attribute='file', case_sensitive=true) | groupby('part') %}
        {% do parts.append({
            'relation': alike[0]['reader'].replace('$files', '[' ~ alike | map(attribute='path') | join(', ') ~ ']'),
            'columns': fromjson(alike[0]['columns']),
            'files': alike | map(attribute='file') | list,
        }) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}


{# A post-hook for a model that has just read these inputs. DuckDB leaves up to 100,000 lines that it could not split in a
   temporary table. Only blank ones may pass, while there is room for others. A line's text may hold an id, so it is never shown. #}
{% macro check_lines(inputs) %}
    {% set tables = run_query('select table_name from duckdb_tables() where temporary').columns[0].values()
        if ebb.reads_rows() and target.type == 'duckdb' else [] %}
    {% for input in inputs if 'ebb_' ~ input ~ '_rejects' in tables %}
        {% set query %}
            select regexp_replace(file_path, '^ebb://[^/]*/', ''), line, cast(error_type as text)
            from ebb_{{ input }}_rejects
            inner join ebb_{{ input }}_scans using (scan_id, file_id)
            where not regexp_full_match(csv_line, '[\s,;|\x1a]*') or (select count(*) from ebb_{{ input }}_rejects) >= 100000
            order by all
            limit 1
        {% endset %}
        {% for file, line, error in run_query(query).rows %}
            {% set requote = '. Give every line as many fields as the header, and put double quotes around a field that holds the delimiter.' %}
            {% do ebb.stop('The ' ~ input ~ ' input (' ~ file ~ ') cannot be read at line ' ~ line ~ ', which ' ~ {
                'MISSING COLUMNS': 'has fewer fields than the header' ~ requote,
                'TOO MANY COLUMNS': 'has more fields than the header' ~ requote,
                'INVALID ENCODING': 'is in another encoding. Export it again as UTF-8, or set ebb_' ~ input ~ '_encoding, for example to windows-1252.',
            }.get(error, 'has a stray quote mark or is over 2 MB long' ~ requote)) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
