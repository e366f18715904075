{# Points out the new requests that match nobody, and refuses those that may mean someone in another letter case. #}
{% macro check_requests() %}
    {% set given_ids, lists = ref('given_ids'), ref('list_rows') %}
    {% set numbers = ref('phone_numbers') if ebb.setting('phone_region') and ebb.runs_python() %}
    {% if not (ebb.reads_rows() and ebb.has_input('erased')) %}{{ return(none) }}{% endif %}
    {% set query %}
        with ids as (
            select
                given,
                {{ 'coalesce(numbers.number, tidy)' if numbers else 'tidy' }} as id,
                is_in_feed
            from {{ given_ids }} as ids
            {% if numbers %}left join {{ numbers }} as numbers on role = 'subscriber' and tidy = numbers.written{% endif %}
            where role in ('member', 'subscriber') and tidy is not null
        ),

        requests as (
            select given, id from ids
            where
                given in (select given_id from {{ lists }} as listed where input = 'erased')
                {{ 'and not ' ~ ebb.was_erased('id', this) if ebb.past() }}
        ),

        known as (
            select id from ids where is_in_feed
            union all
            select id from ids where given in (select given_id from {{ lists }} as listed where input != 'erased')
            {#- Every other table of people is made from these. #}
            {%- for relation, columns in ebb.stored_relations()
                if relation.identifier in ('member_flows', 'call_flows', 'roster_history', 'input_churn', 'input_contacts') %}
            {%- for name in ebb.person_columns(columns) %}
            union all
            select {{ ebb.to_text(name) }} from {{ relation }}
            {%- endfor %}
            {%- endfor %}
        ),

        alike as (
            select distinct id from known where lower(id) in (select lower(id) from requests)
        ),

        spared as (
            select id from alike where id not in (select id from requests) {{ 'and not ' ~ ebb.was_erased('id', this) if ebb.past() }}
        )

        select given, count(spared.id)
        from requests
        left join alike on {{ ebb.erasure_key('requests.id') }} = {{ ebb.erasure_key('alike.id') }}
        left join spared on lower(requests.id) = lower(spared.id)
        group by given
        having count(alike.id) = 0
        order by given
    {% endset %}
    {#- Only its ends are shown, since logs outlive a request. #}
    {% set unmatched, doubtful = [], [] %}
    {% for given, namesakes in ebb.rows_of(query, given_ids) %}
        {% set id = given | string %}
        {% set shown = [2, id | length // 3] | min %}
        {% do (doubtful if namesakes else unmatched).append(id[:shown] ~ '...' ~ id[id | length - shown:]) %}
    {% endfor %}
    {% if doubtful %}
        {% do ebb.stop(
            doubtful | length ~ ' id(s) to erase match someone only in another letter case: ' ~ doubtful[:20] | join(', ')
            ~ '. Write each as your data does or, if that is another person, take it off the list. This run erased nobody.'
        ) %}
    {% elif unmatched %}
        {% do ebb.notice(
            unmatched | length ~ ' id(s) to erase match nobody in the finished months or the stored tables: ' ~ unmatched[:20] | join(', ')
            ~ '. Check their spelling.'
        ) %}
    {% endif %}
{% endmacro %}
