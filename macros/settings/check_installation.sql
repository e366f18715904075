{# Refuses what the project that installs ebb can do to it unawares. Every other model waits for the two that call this. #}
{% macro check_installation() %}
    {% for node in (graph.nodes.values() if execute else []) if node.package_name == 'ebb' and node.resource_type == 'model' %}
        {% for used in node.refs if not used.package %}
            {% set ours = 'model.ebb.' ~ used.name %}
            {% if ours in graph.nodes and ours not in node.depends_on.nodes %}
                {% do ebb.stop(
                    'Your ' ~ used.name ~ " would take the place of ebb's model of that name. Rename it, or add "
                    ~ '`require_ref_searches_node_package_before_root: true` under `flags:` in dbt_project.yml.'
                ) %}
            {% endif %}
        {% endfor %}
        {% set own = modules.re.search("materialized='(stored|scratch)'", node.raw_code) %}
        {% if (own and node.config.materialized != own[1])
            or (node.name in ebb.history_models() and (node.config.materialized not in ('incremental', 'stored') or node.config.full_refresh)) %}
            {% do ebb.stop(
                'Your dbt_project.yml would change how ' ~ node.name ~ ' is built, and ebb would lose the history that it keeps. '
                ~ "Move +materialized and +full_refresh under your own project's name in `models:`."
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Every model asks for a setting or for is_demo() before it writes SQL, and those call this. #}
{% macro check_adapter() %}
    {% if target.type not in ('duckdb', 'postgres', 'ebbspark') %}
        {% do ebb.stop('The adapter ' ~ target.type ~ ' is not supported. Use a target whose type is duckdb, postgres or ebbspark (for Spark).') %}
    {% endif %}
{% endmacro %}


{% macro history_models() %}
    {{ return([
        'runs', 'run_outputs', 'feed_ledger', 'stored_counts', 'erased_ids', 'network_flows', 'member_flows', 'call_flows',
        'input_churn', 'input_cancellations', 'input_contacts', 'roster_history',
        'network_risk_published', 'member_risk_published', 'subscriber_risk_published',
    ]) }}
{% endmacro %}
