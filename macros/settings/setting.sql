{# The checked value of ebb_<name>, or its default. Models read settings through this macro only. #}
{% macro setting(name) %}
    {% set halves = ebb.settings_by_half() %}
    {% set rule = halves['both'][name] or halves['events'][name] or halves['calls'][name] or halves['demo'][name] or ebb.input_options()[name] %}
    {% set given = var('ebb_' ~ name, none) %}
    {% if given is none or (rule['type'] == 'input' and not ebb.has_input(name)) %}
        {{ return(rule['in_demo'] if 'in_demo' in rule and ebb.is_demo() else rule['default']) }}
    {% endif %}
    {% set value, expected = ebb.read_setting(given, rule) %}
    {% if value is none %}
        {% do ebb.stop('ebb_' ~ name ~ ' is ' ~ (given | pprint) ~ '. Set it to ' ~ expected ~ '.') %}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{# The value in its proper type (none if it breaks the rule), and the rule in words. #}
{% macro read_setting(given, rule) %}
    {% set span = ' from ' ~ rule.get('min') ~ ' to ' ~ rule.get('max') %}

    {% if rule.type in ('integer', 'number') %}
        {% set value = ebb.number_within(given, rule) %}
        {% if rule.type == 'number' %}
            {{ return((value, 'a number' ~ span)) }}
        {% endif %}
        {{ return((value | int if value is not none and value == value | int else none, 'a whole number' ~ span)) }}

    {% elif rule.type == 'boolean' %}
        {{ return(({'true': true, 'false': false}.get(given | string | lower), 'true or false')) }}

    {% elif rule.type == 'choice' %}
        {{ return((given if given in rule.choices else none, 'one of ' ~ rule.choices | join(', '))) }}

    {% elif rule.type == 'bounds' %}
        {% set bounds = [] %}
        {% for item in (given if given is sequence and given is not string else []) %}
            {% do bounds.append(ebb.number_within(item, rule)) %}
        {% endfor %}
        {% set rises = bounds | length == 4 and none not in bounds and bounds == bounds | unique | sort %}
        {{ return((bounds if rises else none, 'four rising numbers' ~ span ~ ', such as ' ~ rule.default)) }}

    {% elif rule.type == 'named_numbers' %}
        {% set numbers = {} %}
        {% for name, item in (given.items() if given is mapping else []) %}
            {% do numbers.update({name | string: ebb.number_within(item, rule)}) %}
        {% endfor %}
        {% set is_whole = numbers and none not in numbers.values() %}
        {{ return((tojson(numbers) if is_whole else none, 'a mapping of names to numbers' ~ span)) }}

    {% elif rule.type == 'texts' %}
        {% set texts = given.split(',') | map('trim') | list if given is string else given %}
        {% set are_texts = texts is sequence and texts and texts | select('string') | select | list == texts %}
        {{ return((texts if are_texts else none, "text in quotes, such as '07', or a list of them")) }}

    {% elif rule.type == 'region' %}
        {{ return((given | upper if modules.re.fullmatch('[A-Za-z]{2}', given | string) else none, "a country's two letters, such as GB")) }}

    {% elif rule.type == 'date' and rule.or_month %}
        {{ return((ebb.calendar_date(given | string) or ebb.calendar_date(given ~ '-01'), 'a month written as YYYY-MM')) }}

    {% elif rule.type == 'date' %}
        {{ return((ebb.calendar_date(given | string), 'a date written as YYYY-MM-DD')) }}

    {% elif rule.type == 'time_zone' %}
        {% set known = given is string and given in modules.pytz.all_timezones_set %}
        {{ return((given if known else none, 'an IANA time zone, such as Europe/Ljubljana')) }}

    {% elif rule.type == 'input' %}
        {{ return(ebb.read_input_setting(given)) }}

    {% elif rule.type == 'input_option' %}
        {{ return(ebb.read_input_option(given, rule)) }}
    {% endif %}
{% endmacro %}


{# Text counts too, because env_var() gives nothing else. #}
{% macro number_within(given, rule) %}
    {% set value = none if given is boolean else given | string | float(none) %}
    {{ return(value if value is not none and rule.min <= value <= rule.max else none) }}
{% endmacro %}


{% macro calendar_date(text) %}
    {% set parts = modules.re.fullmatch('([12]\\d{3})-(0[1-9]|1[0-2])-(\\d\\d)', text) %}
    {% if not parts %}
        {{ return(none) }}
    {% endif %}
    {% set year, month, day = parts.groups() | map('int') %}
    {% set value = modules.datetime.date(year, month, 1) + modules.datetime.timedelta(days=day - 1) %}
    {{ return(value if value.month == month else none) }}
{% endmacro %}
