{# What reading an input needs of an engine. Bad text gives null, never an error.
   Each engine also has view_of_files, relation_exists and column_types. #}

{# Whether the whole text fits a regular expression. #}
{% macro matches(text, pattern) %}{{ return(adapter.dispatch('matches', 'ebb')(text, pattern)) }}{% endmacro %}

{# The text with every match replaced. \1 stands for the first group. #}
{% macro rewritten(text, pattern, replacement) %}{{ return(adapter.dispatch('rewritten', 'ebb')(text, pattern, replacement)) }}{% endmacro %}

{# The text without padding, in Unicode's composed form, and null if nothing is left. #}
{% macro tidy_text(text) %}{{ return(adapter.dispatch('tidy_text', 'ebb')(text)) }}{% endmacro %}

{# A quick test that is true only where tidy_text() would change nothing. #}
{% macro is_tidy(text) %}{{ return(adapter.dispatch('is_tidy', 'ebb')(text)) }}{% endmacro %}

{# A mapping's value for the text. #}
{% macro look_up(text, mapping) %}{{ return(adapter.dispatch('look_up', 'ebb')(text, mapping)) }}{% endmacro %}

{% macro try_cast(value, type) %}{{ return(adapter.dispatch('try_cast', 'ebb')(value, type)) }}{% endmacro %}

{# The day of text that fits one of some strptime patterns. Those with %z are converted to ebb_time_zone. #}
{% macro day_of_pattern(text, patterns) %}{{ return(adapter.dispatch('day_of_pattern', 'ebb')(text, patterns)) }}{% endmacro %}

{# The day in ebb_time_zone of a timestamp with a zone, whatever the session's zone. #}
{% macro day_of_instant(instant) %}{{ return(adapter.dispatch('day_of_instant', 'ebb')(instant)) }}{% endmacro %}

{# The day in ebb_time_zone of a number of seconds since 1970. #}
{% macro day_of_epoch(seconds) %}{{ return(adapter.dispatch('day_of_epoch', 'ebb')(seconds)) }}{% endmacro %}

{% macro default__view_of_files(input, patterns) %}
    {% do ebb.stop('ebb_' ~ input ~ ' is ' ~ patterns[0] ~ ', but only DuckDB reads files. Load it, and name the table as schema.table.') %}
{% endmacro %}
