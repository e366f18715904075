{# The settings that say how an input is written, such as events_columns. They are part of known_settings(). #}
{% macro input_options() %}
    {% set options, feeds = {}, ['events', 'calls'] %}
    {% set with_numbers = feeds + ['networks', 'subscribers'] %}
    {% set with_times = with_numbers + ['cancellations', 'churn', 'contacts'] %}
    {% set all = with_times + ['excluded', 'erased'] %}
    {% for option, inputs in {'columns': all, 'encoding': all, 'delimiter': all, 'values': feeds, 'date_format': with_times, 'decimal_mark': with_numbers}.items() %}
        {% for input in inputs %}
            {% do options.update({input ~ '_' ~ option: {'type': 'input_option', 'default': none, 'input': input, 'option': option}}) %}
        {% endfor %}
    {% endfor %}
    {{ return(options) }}
{% endmacro %}


{# An input's places as a list (none if it is not text or a list of texts), and the rule in words. #}
{% macro read_input_setting(given) %}
    {% set places = given if given is sequence and given is not string and given is not mapping else [given] %}
    {% set is_valid = places and places | select('string') | select | list == places %}
    {{ return((places if is_valid else none, 'a file, a folder, a glob, a relation or a list of them')) }}
{% endmacro %}


{# An option's value (none if it breaks the rule), and the rule in words. #}
{% macro read_input_option(given, rule) %}
    {% if rule.option == 'columns' %}
        {% set ours = ebb.definitions().inputs.get(rule.input, {}) | list %}
        {% set is_valid = given is mapping and not (execute and given | reject('in', ours) | list) %}
        {{ return((given if is_valid else none, "a mapping from ebb's columns (" ~ ours | join(', ') ~ ') to yours, such as {' ~ ours[:1] | join ~ ': my_column}')) }}

    {% elif rule.option == 'values' %}
        {% set meanings = ebb.meanings(rule.input) %}
        {% set is_valid = given is mapping and not (execute and given.values() | reject('in', meanings) | list) %}
        {{ return((given if is_valid else none, "a mapping from your words to ebb's (" ~ meanings | join(', ') ~ '), such as {my_word: ' ~ meanings[0] ~ '}')) }}

    {% elif rule.option == 'date_format' %}
        {% set names = ['day_first', 'month_first', 'epoch_seconds', 'epoch_milliseconds', 'spreadsheet'] %}
        {% set is_pattern = given is string and modules.re.fullmatch('(?=.*%[Yy])(%-?[dmHIMS]|%[aAbBfgjnpyYz]|[^%])+', given) %}
        {{ return((given if is_pattern or given in names else none, names | join(', ') ~ ' or a pattern with a year, such as %d/%m/%y %H:%M')) }}

    {% elif rule.option == 'delimiter' %}
        {% set delimiter = '\t' if given in ('tab', '\\t') else given %}
        {{ return((delimiter if delimiter is string and delimiter | length == 1 and delimiter not in '"\r\n' else none, 'one character, or tab')) }}

    {% elif rule.option == 'encoding' %}
        {{ return((given if given is string else none, "an encoding's name, such as windows-1252")) }}
    {% endif %}
    {{ return(ebb.read_setting(given | string | lower, {'type': 'choice', 'choices': ['point', 'comma']})) }}
{% endmacro %}


{# What a user's word can mean in a feed. #}
{% macro meanings(input) %}
    {% set words = ebb.definitions().get('words', {}) %}
    {{ return((words.event_type if input == 'events' else dict(words.kind, **words.direction)) | list + ['ignore'] if words else ['ignore']) }}
{% endmacro %}
