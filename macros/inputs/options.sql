{# The settings that say how an input is written, such as events_columns. They are part of known_settings(). #}
{% macro input_options() %}
    {% set options = {} %}
    {% for input, extras in {
        'events': ['values', 'date_format', 'decimal_mark'],
        'networks': ['date_format', 'decimal_mark'],
        'cancellations': ['date_format'],
        'calls': ['values', 'date_format', 'decimal_mark'],
        'churn': ['date_format'],
        'subscribers': ['date_format', 'decimal_mark'],
        'contacts': ['date_format'],
        'excluded': [],
        'erased': [],
    }.items() %}
        {% for option in ['columns', 'encoding', 'delimiter'] + extras %}
            {% do options.update({input ~ '_' ~ option: {'type': 'input_option', 'default': none, 'input': input, 'option': option}}) %}
        {% endfor %}
    {% endfor %}
    {{ return(options) }}
{% endmacro %}


{# An input's places as a list (none if it is not text or a list of texts), and the rule in words. #}
{% macro read_input_setting(given) %}
    {% set places = given if given is sequence and given is not string and given is not mapping else [given] %}
    {% set is_valid = places and places | select('string') | select | list == places %}
    {{ return((places if is_valid else none, 'a CSV or Parquet file, a glob, a relation or a list of them')) }}
{% endmacro %}


{# An option's value (none if it breaks the rule), and the rule in words. #}
{% macro read_input_option(given, rule) %}
    {% if rule.option == 'columns' %}
        {% set ours = ebb.input_columns(rule.input) | list %}
        {% set is_valid = given is mapping and not given | reject('in', ours) | list %}
        {{ return((given if is_valid else none,
            "a mapping from ebb's columns (" ~ ours | join(', ') ~ ') to yours, such as {' ~ ours[0] ~ ': my_column}')) }}

    {% elif rule.option == 'values' %}
        {% set meanings = ebb.default_vocabulary('event_type' if rule.input == 'events' else 'kind') | list + ['ignore'] %}
        {% set is_valid = given is mapping and not given.values() | reject('in', meanings) | list %}
        {{ return((given if is_valid else none,
            "a mapping from your words to ebb's (" ~ meanings | join(', ') ~ '), such as {my_word: ' ~ meanings[0] ~ '}')) }}

    {% elif rule.option == 'date_format' %}
        {% set names = ['day_first', 'month_first', 'epoch_seconds', 'epoch_milliseconds', 'spreadsheet'] %}
        {% set is_pattern = given is string and modules.re.fullmatch('(?=.*%[Yy])(%-?[dmHIMS]|%[aAbBfgjnpyYz]|[^%])+', given) %}
        {{ return((given if is_pattern or given in names else none, names | join(', ') ~ ' or a pattern with a year, such as %d/%m/%y %H:%M')) }}

    {% elif rule.option == 'delimiter' %}
        {% set delimiter = '\t' if given in ('tab', '\\t') else given %}
        {{ return((delimiter if delimiter is string and delimiter | length == 1 and delimiter not in '"\r\n' else none, 'one character, or tab')) }}

    {% else %}
        {% set choices = ['utf-8', 'utf-16', 'latin-1'] if rule.option == 'encoding' else ['point', 'comma'] %}
        {{ return(ebb.read_setting(given | string | lower, {'type': 'choice', 'choices': choices})) }}
    {% endif %}
{% endmacro %}
