{# The `inputs` and `evidence` of models/staging/_definitions.yml. While dbt parses there is no graph, and no need of them. #}
{% macro definitions() %}
    {{ return(graph.nodes['model.ebb.list_rows'].config.meta if execute else {'inputs': {}}) }}
{% endmacro %}


{# An input's columns. Each of the roster's attributes is read three ways, since only its values say what it is. #}
{% macro input_columns(input) %}
    {% set rules = dict(ebb.definitions().inputs.get(input, {})) %}
    {% for name in (ebb.setting('subscriber_attributes') or [] if input == 'subscribers' else []) %}
        {% set own = 'attribute_' ~ loop.index %}
        {% do rules.update({
            own: {'type': 'label', 'required': true, 'also': ebb.column_key(name)},
            own ~ '_number': {'type': 'number', 'view_of': own},
            own ~ '_day': {'type': 'time', 'view_of': own},
        }) %}
    {% endfor %}
    {{ return(rules) }}
{% endmacro %}


{# The inputs that this run has, among some. #}
{% macro given_inputs(among) %}
    {% set given = [] %}
    {% for input in among if ebb.has_input(input) or ebb.is_demo_input(input) %}
        {% do given.append(input) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{% macro is_demo_input(input) %}
    {{ return(ebb.is_demo() and input in ('events', 'networks', 'calls', 'churn', 'subscribers')) }}
{% endmacro %}


{# Each list, and the kind of id that it holds. A person is a member or a subscriber. #}
{% macro lists() %}
    {{ return({
        'networks': 'network', 'cancellations': 'network', 'churn': 'subscriber', 'subscribers': 'subscriber',
        'contacts': 'subscriber', 'excluded': 'person', 'erased': 'person',
    }) }}
{% endmacro %}


{# The day on which the run started, in ebb_time_zone. #}
{% macro today() -%}
    date '{{ run_started_at.astimezone(modules.pytz.timezone(ebb.setting('time_zone'))).date() }}'
{%- endmacro %}
