{# Each input's columns: how to read them, and the other names that they go by. #}
{% macro input_columns(input) %}
    {% set networks = 'network community community_id forum_id group_id org_id organization_id tenant_id workspace_id' %}
    {% set subscribers = 'subscriber customer customer_id user_id msisdn phone phone_number id' %}
    {% set times = 'timestamp ts time datetime date created_at' %}
    {% set attributes = {} %}
    {% for name in (ebb.setting('subscriber_attributes') or [] if input == 'subscribers' else []) %}
        {% do attributes.update({'attribute_' ~ loop.index: {'type': 'label', 'required': true, 'also': ebb.column_key(name)}}) %}
    {% endfor %}
    {{ return({
        'events': {
            'network_id': {'type': 'id', 'required': true, 'also': networks},
            'user_id': {'type': 'id', 'required': true, 'also': 'user member member_id author author_id actor actor_id'},
            'occurred_at': {'type': 'time', 'required': true, 'also': times ~ ' event_time event_timestamp event_date'},
            'event_type': {'type': 'word', 'required': true, 'also': 'type event event_name action activity activity_type'},
            'feature': {'type': 'label', 'default': 'all', 'also': 'feature_name product_area'},
            'target_type': {'type': 'word', 'also': 'reaction_target'},
            'event_count': {'type': 'count', 'also': 'count n_events num_events'},
            'user_name': {'type': 'label', 'also': 'member_name author_name'},
            'event_id': {'type': 'label', 'also': 'event_uuid'},
        },
        'networks': {
            'network_id': {'type': 'id', 'required': true, 'also': networks ~ ' id'},
            'name': {'type': 'label', 'also': 'network_name community_name display_name'},
            'segment': {'type': 'label', 'also': 'segment_name'},
            'observed_until': {'type': 'time', 'also': 'last_observed'},
            'value': {'type': 'number', 'also': 'arr mrr'},
        },
        'cancellations': {
            'network_id': {'type': 'id', 'required': true, 'also': networks ~ ' account_id id'},
            'cancelled_at': {'type': 'time', 'required': true, 'also': 'date'},
        },
        'contacts': {
            'subscriber_id': {'type': 'id', 'required': true, 'also': subscribers},
            'contacted_at': {'type': 'time', 'required': true, 'also': 'date'},
        },
        'calls': {
            'caller_id': {'type': 'id', 'required': true, 'also': 'caller from from_id from_number sender sender_id source src a_number calling_number'},
            'callee_id': {'type': 'id', 'required': true, 'also': 'callee to to_id to_number recipient recipient_id receiver target dst b_number called_number'},
            'occurred_at': {'type': 'time', 'required': true, 'also': times ~ ' start_time started_at call_time call_date'},
            'kind': {'type': 'word', 'also': 'type call_type event_type record_type'},
            'duration_seconds': {'type': 'duration', 'also': 'duration duration_s duration_sec duration_secs call_duration seconds'},
        },
        'churn': {
            'subscriber_id': {'type': 'id', 'required': true, 'also': subscribers},
            'churned_at': {'type': 'time', 'required': true, 'also': 'churn_date churned_on cancelled_at canceled_at left_at end_date date timestamp'},
        },
        'subscribers': dict({
            'subscriber_id': {'type': 'id', 'required': true, 'also': subscribers},
            'segment': {'type': 'label', 'also': 'segment_name'},
            'value': {'type': 'number', 'also': 'lifetime_value customer_value clv ltv'},
            'is_target': {'type': 'word', 'also': 'targeted'},
            'joined_at': {'type': 'time', 'also': 'join_date'},
        }, **attributes),
        'excluded': {
            'id': {'type': 'id', 'required': true, 'also': 'user user_id member_id subscriber subscriber_id msisdn phone phone_number'},
        },
    }[input]) }}
{% endmacro %}


{# For a column of words, each meaning and its other spellings. ebb_<input>_values adds the user's own. #}
{% macro default_vocabulary(column) %}
    {% set posts = 'posts posted thread thread_start new_thread topic new_topic question' %}
    {% set replies = 'replies replied comment comments commented answer response' %}
    {{ return({
        'event_type': {
            'post': posts,
            'reply': replies,
            'reaction': 'reactions react reacted like likes liked vote upvote favorite favourite',
            'view': 'views viewed pageview page_view read visit',
        },
        'target_type': {'post': posts, 'reply': replies},
        'kind': {'call': 'calls voice voice_call phone', 'sms': 'text message mms'},
        'is_target': {'true': 't yes y 1', 'false': 'f no n 0'},
    }[column]) }}
{% endmacro %}


{# The findings that count towards ebb_max_unreadable_share. #}
{% macro unreadable_findings() %}
    {{ return(['no id', 'damaged id', 'unreadable time', 'unreadable number', 'unknown type']) }}
{% endmacro %}


{# The inputs that this run has. #}
{% macro given_inputs(among) %}
    {% set given = [] %}
    {% for input in among if ebb.has_input(input) or (ebb.is_demo() and input not in ('excluded', 'cancellations', 'contacts')) %}
        {% do given.append(input) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{# The day on which the run started, in ebb_time_zone. #}
{% macro today() -%}
    date '{{ run_started_at.astimezone(modules.pytz.timezone(ebb.setting('time_zone'))).date() }}'
{%- endmacro %}
