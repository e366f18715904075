{# A hook for input_findings, which every stored count and score depends on: stops at the first fault that would make them
   wrong. The faults and their wording are in models/staging/quality/_quality.yml. #}
{% macro check_inputs(findings) %}
    {% set rows = ebb.rows_of('select * from ' ~ findings ~ ' order by row_count desc, finding') %}
    {% for fault, wording in (model.config.meta.refusals if rows else {}).items() %}
        {% for row in rows if row['finding'] == fault %}
            {% set input, causes = row['input'], [] %}
            {% for cause in rows if cause['input'] == input and cause['row_count'] > 0 %}
                {% if fault == 'no usable rows' %}
                    {% do causes.append(ebb.described(cause) | capitalize ~ '. ') %}
                {% elif cause['finding'] in model.config.meta.remedies %}
                    {% do causes.append(cause['finding'] | capitalize ~ ' in ' ~ cause['row_count'] ~ ': ' ~ cause['example'] ~ '. ' ~ ebb.remedy(input, cause['finding']) ~ ' ') %}
                {% endif %}
            {% endfor %}
            {% do ebb.stop('The ' ~ input ~ ' input ' ~ wording.format(
                example=row['example'], setting='ebb_' ~ input, causes=causes | join, share=ebb.setting('max_unreadable_share'), start_over=ebb.start_over()
            )) %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{% macro remedy(input, finding) %}
    {% if finding != 'unknown type' or input == 'subscribers' %}
        {{ return(model.config.meta.remedies[finding].format(setting='ebb_' ~ input)) }}
    {% endif %}
    {% set query = "select min(example) from " ~ ref('feed_history') ~ " where input = '" ~ input ~ "' and finding = 'unknown type' group by example order by sum(row_count) desc, 1 limit 200" %}
    {% set words = modules.re.findall('(?m) is "(.*)"$', ebb.rows_of(query) | map('first') | select | join('\n')) %}
    {% set mapping = toyaml(dict.fromkeys(words or ['my_word'], 'post' if input == 'events' else 'call')).strip().replace('\n', ', ') %}
    {{ return('Say what each word means (' ~ ebb.meanings(input) | join(', ') ~ '): start from this, and set ebb_' ~ input ~ '_values to {' ~ mapping ~ '}.') }}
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
