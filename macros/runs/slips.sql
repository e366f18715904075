{# Guards against a slip in next month's command. Each half is compared with its own last run. #}

{# The settings of the last run that counted a feed and did not fail, or none where this run does not continue from one. #}
{% macro last_settings(feed) %}
    {% set runs = ebb.reads_rows() and not ebb.setting('drop_history') and ebb.log_table('runs') %}
    {% set rows = run_query(
        'select settings from ' ~ runs ~ ' where ' ~ feed ~ "_as_of is not null and status != 'failed' and is_synthetic = "
        ~ ebb.is_demo() ~ ' order by started_at desc limit 1'
    ).rows if runs else [] %}
    {{ return(fromjson(rows[0][0]) if rows else none) }}
{% endmacro %}


{# Refuses a run that leaves out a list or the members without saying so, and names every other setting that changed. #}
{% macro compare_with_last_run() %}
    {% set current, given, halves = fromjson(ebb.settings_json()), ebb.given_settings(), ebb.settings_by_half() %}
    {% set dropped, changes = [], [] %}
    {% for feed, is_scored in {'events': ebb.scores_networks(), 'calls': ebb.scores_subscribers()}.items() if is_scored %}
        {% set last = ebb.last_settings(feed) %}
        {% set other_half = halves.calls if feed == 'events' else halves.events %}
        {% for name, rule in ebb.known_settings().items()
            if last and name not in other_half and rule.input not in other_half
            and name not in ('as_of', 'republish', 'drop_history', 'new_roster') and not name.startswith('erased') %}
            {% set before, now = last.get('ebb_' ~ name), current.get('ebb_' ~ name) %}
            {% if before and given.get(name) is none and (rule.type == 'input' or name == 'members') %}
                {% do dropped.append(
                    'The last run on ' ~ feed ~ ' scored members. Add --members to go on, or --no-members to delete their ids and history'
                    ~ ' (in dbt, ebb_members: true or false).' if name == 'members' else
                    'The last run on ' ~ feed ~ ' had --' ~ name ~ ' ' ~ ebb.setting_text(before) ~ ', and this one does not. Give the list again or,'
                    ~ ' to go on without it, add --' ~ name ~ ' none (in dbt, ebb_' ~ name ~ ': none).'
                ) %}
            {#- A list's file is often named for its month, and a setting that the last release lacked has not changed. #}
            {% elif before != now and not (rule.type == 'input' and before and now) and not (before is none and now == rule.default) %}
                {% do changes.append(name ~ ' from ' ~ ebb.setting_text(before) ~ ' to ' ~ ebb.setting_text(now)) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% if dropped %}
        {% do ebb.stop(dropped | join(' ')) %}
    {% elif changes %}
        {% do ebb.notice('Settings changed since the last run: ' ~ changes | unique | join('; ') ~ '.') %}
    {% endif %}
{% endmacro %}


{% macro setting_text(value) %}
    {{ return('unset' if value is none else value if value is string else tojson(value)) }}
{% endmacro %}


{#
    Refuses a roster that was cut short. Call it in a hook of a model that subscriber_outcomes is built from, which then
    still holds the last run's customers. Those who have stopped calling, or are on the churn list, may well be off the roster.
#}
{% macro check_roster(roster, flows, churn) %}
    {% set had_roster = ebb.has_input('subscribers') and not ebb.setting('new_roster') and (ebb.last_settings('calls') or {}).ebb_subscribers %}
    {% set outcomes = had_roster and ebb.log_table('subscriber_outcomes') %}
    {% if outcomes %}
        {% set query %}
            select count(*), count(roster.subscriber_id)
            from {{ outcomes }} as customers
            left join {{ roster }} as roster on customers.subscriber_id = roster.subscriber_id
            where
                customers.score_month = (select max(score_month) from {{ outcomes }})
                and customers.subscriber_id in (
                    select caller_id from {{ flows }} where month_index >= (select max(month_index) - 1 from {{ flows }})
                )
                and not exists (select 1 from {{ churn }} as churn where churn.subscriber_id = customers.subscriber_id)
        {% endset %}
        {% set active, kept = ebb.first_row(query) %}
        {% if 2 * kept < active %}
            {% do ebb.stop(
                'The roster lacks ' ~ (active - kept) ~ ' of the ' ~ active ~ ' customers who were scored last time and are still calling.'
                ~ ' Give the whole roster or, if this one is right, set ebb_new_roster to true for this run.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
