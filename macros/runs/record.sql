{# The layout of the tables that cannot be rebuilt: flows, ledgers, published scores and the run log. #}
{% macro format_version() %}{{ return(2) }}{% endmacro %}


{# The hook before the first model: no stored table has been touched yet. #}
{% macro check_database(runs) %}
    {% if execute %}
        {% do ebb.roll_back_unfinished() %}
        {% set newest = ebb.first_row('select max(format_version) from ' ~ runs.render())[0] %}
        {% if newest and newest > ebb.format_version() %}
            {% do ebb.stop('A newer ebb wrote this database, in format ' ~ newest ~ '. This one reads format ' ~ ebb.format_version() ~ ': upgrade it.') %}
        {% elif newest and flags.EMPTY %}
            {% do ebb.stop('--empty would empty the results that this database holds. Use it on another target.') %}
        {% elif newest %}
            {% do ebb.compare_with_last_run() %}
            {% do ebb.forget_members() %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A log's name, or none where a selection, as with --defer, has left it unbuilt. #}
{% macro log_table(name) %}
    {% set node = graph.nodes['model.ebb.' ~ name] %}
    {{ return(node.relation_name if adapter.get_relation(node.database, node.schema, node.alias) else none) }}
{% endmacro %}


{# The hook after every model. It shares the model's transaction, so the log is true even after a kill. #}
{% macro record_output() %}
    {% set log = execute and model.access == 'public' and model.name not in ('runs', 'run_outputs') and ebb.log_table('run_outputs') %}
    {% if log %}
        {% set row_count = 'null' if model.config.materialized == 'view' else '(select count(*) from ' ~ this ~ ')' %}
        {% do ebb.in_transaction(
            'insert into ' ~ log ~ ' select ' ~ ebb.quoted(model.name) ~ ', ' ~ ebb.run_id() ~ ', ' ~ ebb.started_at() ~ ', ' ~ row_count
        ) %}
    {% endif %}
{% endmacro %}


{# The hook at the end of a run that took in any of ebb's models. #}
{% macro record_run(results) %}
    {% set ours = results | selectattr('node.package_name', 'eq', 'ebb') | selectattr('node.resource_type', 'eq', 'model') | list %}
    {% set built = ours | selectattr('status', 'eq', 'success') | map(attribute='node.name') | list %}
    {% if not ebb.reads_rows() or flags.WHICH not in ('run', 'build', 'retry') or not built or not ebb.log_table('runs') %}
        {{ return('') }}
    {% endif %}
    {% set nodes = graph.nodes %}
    {% set is_failure = ours | selectattr('status', 'in', ['error', 'skipped']) | list %}
    {% set unbuilt = nodes.values() | selectattr('package_name', 'eq', 'ebb') | selectattr('access', 'eq', 'public') | rejectattr('name', 'in', built) | list %}
    {% set insert %}
        insert into {{ ebb.log_table('runs') }}
        select
            {{ ebb.run_id() }},
            {{ ebb.started_at() }},
            '{{ "failed" if is_failure else "partial" if unbuilt else "complete" }}',
            '{{ adapter.config.load_dependencies()["ebb"].version }}',
            {{ ebb.format_version() }},
            {{ ebb.is_demo() }},
            {%- for name in ['event', 'call'] %}
            {%- if name ~ '_months' in built and 'feed_ledger' in built %}
            (select max(as_of) from {{ nodes['model.ebb.' ~ name ~ '_months'].relation_name }}),
            (select {{ ebb.total('row_count', 'is_used') }} from {{ nodes['model.ebb.feed_ledger'].relation_name }} where input = '{{ name }}s'),
            {%- else %}
            null,
            null,
            {%- endif %}
            {%- endfor %}
            {{ ebb.quoted(ebb.settings_json()) }}
    {% endset %}
    {% do run_query(insert) %}
{% endmacro %}


{% macro settings_json() %}
    {% set settings = {} %}
    {% for name, rule in ebb.known_settings().items() if ebb.is_demo() or not name.startswith('demo_') %}
        {#- Reading an input's var would call its ref(), which this hook may not. #}
        {% set value = (ebb.has_input(name) or none) if rule.type == 'input' else ebb.setting(name) %}
        {% if value is not none and rule.type == 'input' %}
            {#- A URL's password and query may be secrets. #}
            {% set places = modules.re.sub('(://)(?:[^/"]*@)?([^?"]*)[^"]*', '\\1\\2', tojson(ebb.given_settings()[name])) %}
            {% do settings.update({'ebb_' ~ name: fromjson(places)}) %}
        {% elif value is not none %}
            {% do settings.update({'ebb_' ~ name: value | string if rule.type == 'date' else value}) %}
        {% endif %}
    {% endfor %}
    {{ return(tojson(settings)) }}
{% endmacro %}


{% macro run_id() -%}
    {{ ebb.to_text(ebb.quoted(invocation_id)) }}
{%- endmacro %}


{% macro started_at() -%}
    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}'
{%- endmacro %}
