{#
    The body of a *_published model: the `rows` of each month that it lacks, and in which some row meets `scored`.
    Nobody acts on a month in which nothing was scored, as after a first try with the floor too high.
#}
{% macro newly_published(rows, scored='churn_probability is not null') -%}
    {%- do config(
        materialized='incremental', incremental_strategy='append', full_refresh=false, on_schema_change='append_new_columns',
        pre_hook='{{ ebb.withdraw_published() }}'
    ) %}
    select *, {{ ebb.run_id() }} as run_id
    from {{ rows }}
    where score_month in (
        select score_month from {{ rows }} where {{ scored }}
        {%- if is_incremental() %}
        except
        select score_month from {{ this }}
        {%- endif %}
    )
{%- endmacro %}


{#
    The hook before months are added. The month that ebb_republish names moves to <table>_replaced, so that it is
    published again. That happens when the setting appears or changes, and not while it stays. The demo always starts over.
#}
{% macro withdraw_published() %}
    {% if not is_incremental() or not ebb.reads_rows() %}
        {{ return('') }}
    {% endif %}
    {% set replaced = this.incorporate(path={'identifier': this.identifier ~ '_replaced'}, type='table') %}
    {#- An internal table records what the inputs once said, which no later run can say again. #}
    {% set day = model.access == 'public' and ebb.setting('republish') %}

    {% if ebb.setting('drop_history') or ebb.is_demo() %}
        {% do ebb.in_transaction('truncate table ' ~ this) %}
        {% do ebb.in_transaction('drop table if exists ' ~ replaced) %}
    {% elif day and ebb.last_republished() == day | string %}
        {% do ebb.notice('ebb_republish has not changed since the last run, so published months stand. To repeat it, first run once without it.') %}
    {% elif day %}
        {% set in_month = "score_month = date '" ~ day.replace(day=1) ~ "'" %}
        {% set rows = 'select ' ~ ebb.run_id() ~ ' as replaced_by_run_id, * from ' ~ this ~ ' where ' ~ in_month %}
        {% set count = ebb.first_row('select count(*) from ' ~ this ~ ' where ' ~ in_month)[0] %}
        {% if count %}
            {% do ebb.in_transaction('create table if not exists ' ~ replaced ~ ' as ' ~ rows ~ ' and false') %}
            {% do process_schema_changes('append_new_columns', this, replaced) %}
            {% do ebb.in_transaction('insert into ' ~ replaced ~ ' ' ~ rows) %}
            {% do ebb.remove_rows(this, in_month) %}
        {% endif %}
        {% do ebb.notice(
            'ebb_republish moved ' ~ count ~ ' row(s) of ' ~ day.strftime('%Y-%m') ~ ' from ' ~ this.identifier ~ ' to ' ~ replaced.identifier ~ '.'
        ) %}
    {% endif %}
{% endmacro %}


{# ebb_republish, as text, in the last run that built the current model. #}
{% macro last_republished() %}
    {% set query %}
        select runs.settings
        from {{ ebb.log_table('runs') }} as runs
        inner join {{ ebb.log_table('run_outputs') }} as outputs on runs.run_id = outputs.run_id
        where outputs.relation = '{{ model.name }}'
        order by runs.started_at desc
        limit 1
    {% endset %}
    {% set last = run_query(query).rows if ebb.log_table('runs') and ebb.log_table('run_outputs') %}
    {{ return(fromjson(last[0][0]).get('ebb_republish') if last else none) }}
{% endmacro %}
