{# A hook for input_findings, which every stored count and score depends on: stops at the first fault that would make them wrong. #}
{% macro check_inputs(findings) %}
    {% set rows = ebb.rows_of('select * from ' ~ findings ~ ' order by row_count desc, finding') %}
    {% for fault, wording in ebb.refusals().items() %}
        {% for row in rows if row['finding'] == fault %}
            {% set input, causes = row['input'], [] %}
            {% for cause in rows if cause['input'] == input and cause['row_count'] > 0 %}
                {% if fault == 'no usable rows' %}
                    {% do causes.append(ebb.described(cause) | capitalize ~ '. ') %}
                {% elif cause['finding'] in ebb.unreadable_findings() %}
                    {% do causes.append(cause['finding'] | capitalize ~ ' in ' ~ cause['row_count'] ~ ': ' ~ cause['example'] ~ '. ' ~ ebb.remedy(input, cause['finding']) ~ ' ') %}
                {% endif %}
            {% endfor %}
            {% do ebb.stop('The ' ~ input ~ ' input ' ~ wording.format(example=row['example'], setting='ebb_' ~ input, causes=causes | join)) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# The findings that stop a run, the most basic first, and what is said of each. #}
{% macro refusals() %}
    {{ return({
        'changed during the run': 'changed while it was being read, in {example}. Run again once it is complete.',
        'ambiguous date': 'has ambiguous dates: {example}. Write all dates one way, and set {setting}_date_format to day_first, month_first or a pattern such as %d/%m/%y.',
        'ambiguous number': 'has ambiguous numbers: {example}. Write all numbers one way, and set {setting}_decimal_mark to point or comma.',
        'too many unreadable rows': 'has too many unreadable rows: {example}. {causes}To leave such rows out, raise ebb_max_unreadable_share from ' ~ ebb.setting('max_unreadable_share') ~ '.',
        'mostly nobody': 'names nobody in {example}: the id is empty, or a placeholder such as unknown. Check the export, or name the right column in {setting}_columns. To leave such rows out, set ebb_max_unreadable_share to 1.',
        'no usable rows': 'has no usable rows. {causes}Check {setting} and the export behind it.',
        'no finished month': 'has no finished month, which is too little history to score: {example}. Supply more months, or set ebb_as_of to the day after the last one that the data covers.',
        'cannot refresh': 'cannot continue the stored history: {example}' ~ ebb.start_over(),
        'another feed': 'looks like another feed than the one stored: it lacks most of the stored networks.' ~ ebb.start_over(),
        'numbers spelt two ways': 'spells phone numbers in more than one way: {example}. Write them alike in every input, or set ebb_phone_region to your country, such as GB, to read ids as phone numbers.',
        'no id matches an account': 'has no id that matches a network in the events: {example}. Ids are compared as text, so write them alike in both.',
        'no id matches a caller': 'has no id that matches a caller or callee: {example}. Ids are compared as text, so write them alike in both, or set ebb_phone_region if they are phone numbers.',
    }) }}
{% endmacro %}


{% macro remedy(input, finding) %}
    {% if finding == 'unknown type' and input != 'subscribers' %}
        {% set query = "select min(example) from " ~ ref('feed_history') ~ " where input = '" ~ input ~ "' and finding = 'unknown type' group by example order by sum(row_count) desc, 1 limit 200" %}
        {% set words = modules.re.findall('(?m) is "(.*)"$', ebb.rows_of(query) | map('first') | select | join('\n')) %}
        {% set mapping = toyaml(dict.fromkeys(words or ['my_word'], 'post' if input == 'events' else 'call')).strip().replace('\n', ', ') %}
        {{ return('Say what each word means (' ~ ebb.meanings(input) | join(', ') ~ '): start from this, and set ebb_' ~ input ~ '_values to {' ~ mapping ~ '}.') }}
    {% endif %}
    {{ return({
        'no id': 'Fill it in, or name the right column in ebb_' ~ input ~ '_columns.',
        'damaged id': 'A spreadsheet or a float has cut its digits: export it again as text.',
        'unreadable time': 'Write it as 2024-01-31 13:45:00, or set ebb_' ~ input ~ '_date_format.',
        'unreadable number': 'Write a plain number, or leave the cell empty.',
        'unknown type': 'Write true or false.',
    }[finding]) }}
{% endmacro %}


{% macro described(row) -%}
    {{ row['finding'] }}
    {%- if row['row_count'] > 0 %}, {{ row['row_count'] }} row{{ 's' if row['row_count'] > 1 }}{% endif %}
    {%- if row['example'] %} ({{ row['example'] }}){% endif %}
{%- endmacro %}


{# The hook at the end of a run that built input_quality: one line for each input with findings. #}
{% macro mention_findings(results) %}
    {% for result in results if result.node.unique_id == 'model.ebb.input_quality' and result.status == 'success' %}
        {% for input, rows in ebb.rows_of('select * from ' ~ result.node.relation_name ~ ' order by input, finding') | groupby('input') %}
            {% set findings %}{% for row in rows %}{{ ebb.described(row) }}{{ '; ' if not loop.last }}{% endfor %}{% endset %}
            {% do ebb.notice('In the ' ~ input ~ ' input (see input_quality): ' ~ findings ~ '.') %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
