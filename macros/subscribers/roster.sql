{# The roster's columns that the risk model reads. The nth is its term attribute_<n>. #}
{% macro roster_attributes() %}
    {{ return((['joined_at'] + (ebb.setting('subscriber_attributes') or [])) | unique | list if ebb.has_roster() else []) }}
{% endmacro %}


{# Today's roster, as the current month's values: a row for everyone on it, and each attribute that anyone has. #}
{% macro roster_today() -%}
    with given as (

        select subscriber_id, attribute, label, number, day from {{ ref('input_attributes') }}
        where label is not null and attribute <> 'joined_at'
        union all
        select subscriber_id, 'joined_at', {{ ebb.to_text('joined_on') }}, {{ ebb.to_double('null') }}, joined_on
        from {{ ref('input_subscribers') }}
        where joined_on is not null

    )

    select months.score_month, months.as_of, roster.subscriber_id, known.attribute, given.label, given.number, given.day
    from {{ ref('input_subscribers') }} as roster
    cross join (select distinct attribute from given) as known
    inner join {{ ref('call_score_months') }} as months on months.is_current and months.is_offered and months.is_live
    left join given on roster.subscriber_id = given.subscriber_id and known.attribute = given.attribute
{%- endmacro %}


{# Says which attributes can play no part in the current month yet. #}
{% macro mention_unused_attributes(terms) %}
    {% if ebb.reads_rows() and (ebb.setting('subscriber_attributes') or run_query('select 1 from ' ~ terms ~ ' limit 1').rows) %}
        {% set query %}
            select
                {%- for name in ebb.roster_attributes() %}
                count(attribute_{{ loop.index }}), count(case when attribute_{{ loop.index }} <> 0 then 1 end){{ ',' if not loop.last }}
                {%- endfor %}
            from {{ terms }}
            where score_index = (select max(score_index) from {{ terms }})
        {% endset %}
        {% set unused = [] %}
        {% for held, telling in ebb.first_row(query) | batch(2) %}
            {% if held and not telling %}{% do unused.append(ebb.roster_attributes()[loop.index0]) %}{% endif %}
        {% endfor %}
        {% if not run_query('select 1 from ' ~ terms ~ ' limit 1').rows %}
            {% do ebb.notice(
                'ebb_subscriber_attributes play no part in this run. Either they are blank, or the month has no contact list, '
                ~ 'or the calls go on past the month of ebb_as_of, when the roster of today was not known.'
            ) %}
        {% elif unused %}
            {% do ebb.notice(
                'Nothing can be learnt yet from the roster\'s ' ~ unused | join(', ') ~ ': no outcome is known, or past leavers\' values '
                ~ 'are missing or seem to have changed when they left. ebb keeps each month\'s values, and learns from those as outcomes come in.'
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}
