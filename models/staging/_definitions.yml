# What each input holds, and how its text is told apart. Python reads files by this, and SQL reads relations by it.
models:
  - name: input_places
    description: One row, with the file places and options of each input as JSON.
  - name: input_files
    description: One row per file of each input, with its fingerprint and the SQL that reads it.
    config:
      enabled: "{{ (target.type == 'duckdb') | as_bool }}"
      meta: &definitions
        # A column goes by its own name or, failing that, by one under `also`. Case, spaces and underscores do not count.
        inputs:
          events:
            network_id:
              type: id
              required: true
              also: &networks >-
                network community community_id forum_id group_id org_id organization_id tenant_id workspace_id
            user_id: {type: id, required: true, also: user member member_id author author_id actor actor_id}
            occurred_at:
              type: time
              required: true
              also: timestamp ts time datetime date created_at event_time event_timestamp event_date
            event_type: {type: word, also: type event event_name action activity activity_type}
            feature: {type: label, also: feature_name product_area}
            target_type: {type: word, also: reaction_target}
            event_count: {type: count, also: count n_events num_events}
            event_id: {type: label, also: event_uuid}
            user_name: {type: label, also: ''}
          networks:
            network_id:
              type: id
              required: true
              also: &listed_networks >-
                network community community_id forum_id group_id org_id organization_id tenant_id workspace_id
                account account_id id
            name: {type: label, also: network_name community_name display_name account_name}
            segment: {type: label, also: segment_name}
            observed_until: {type: time, also: last_observed}
            value: {type: number, also: arr mrr}
          cancellations:
            network_id: {type: id, required: true, also: *listed_networks}
            cancelled_at:
              type: time
              required: true
              also: canceled_at cancelled_on canceled_on cancellation_date churned_at churn_date end_date date timestamp
          calls:
            caller_id:
              type: id
              required: true
              also: caller from from_id from_number sender sender_id source src a_number calling_number
            callee_id:
              type: id
              required: true
              also: callee to to_id to_number recipient recipient_id receiver target dst b_number called_number
            occurred_at:
              type: time
              required: true
              also: timestamp ts time datetime date created_at start_time started_at call_time call_date
            kind: {type: word, also: type call_type event_type record_type}
            duration_seconds: {type: duration, also: duration duration_s duration_sec duration_secs call_duration seconds}
            direction: {type: word, also: call_direction}
            call_id: {type: label, also: call_uuid}
          churn:
            subscriber_id: &subscriber
              {type: id, required: true, also: subscriber customer customer_id user_id msisdn phone phone_number id}
            churned_at:
              type: time
              required: true
              also: churn_date churned_on cancelled_at canceled_at left_at end_date date timestamp
          subscribers:
            subscriber_id: *subscriber
            segment: {type: label, also: segment_name}
            value: {type: number, also: lifetime_value customer_value clv ltv}
            is_target: {type: word, also: targeted}
            joined_at: {type: time, also: joined joined_on join_date activated_at activation_date}
          contacts:
            subscriber_id: *subscriber
            contacted_at: {type: time, required: true, also: contacted_on contact_date called_at date timestamp}
          excluded: &people
            id:
              type: id
              required: true
              also: user user_id member_id subscriber subscriber_id customer_id msisdn phone phone_number
          erased: *people

        evidence:
          # A column's kind is the first that its type fits. An instant is a point in time, and a clock time has no zone.
          # Any other type, such as a list, is read through its text.
          kind:
            text: '(varchar|character varying)[^\[]*|text|string'
            integer: 'u?(tiny|small|big|huge)?int(eger)?'
            float: 'float|real|double( precision)?'
            decimal: '(decimal|numeric)[^\[]*'
            instant: 'timestamptz[^\[]*|timestamp.* with time zone'
            clock: 'date|datetime|timestamp[^\[]*'
            other: '(?s).*'
          # A whole value that fits one of these settles its column's date order or decimal mark.
          date_order:
            day_first: '(1[3-9]|2[0-9]|3[01])[-/.](0?[1-9]|1[0-2])[-/.][0-9]{4}.*'
            month_first: '(0?[1-9]|1[0-2])[-/.](1[3-9]|2[0-9]|3[01])[-/.][0-9]{4}.*'
          decimal_mark:
            point: '[-+]?((0|[0-9]{4,}|[0-9]+([^0-9.][0-9]{3})+)[.][0-9]+|[0-9]+[.]([0-9]{1,2}|[0-9]{4,})|[0-9]+(,[0-9]{3}){2,})'
            comma: '[-+]?((0|[0-9]{4,}|[0-9]+([^0-9,][0-9]{3})+),[0-9]+|[0-9]+,([0-9]{1,2}|[0-9]{4,})|[0-9]+([.][0-9]{3}){2,})'
          # These would all pass for seconds or milliseconds since 1970. The last two are too doubtful to assume.
          compact_date:
            '%Y%m%d': '(19|20)[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9]([.]0)?'
            '%Y%m%d%H%M%S': '(19|20)[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9]{7}([.]0)?'
            '%Y%m': '(19|20)[0-9]{2}(0[1-9]|1[0-2])([.]0)?'
            spreadsheet: '[2-5][0-9]{4}([.,][0-9]+)?'

        # Each strptime code's name in PostgreSQL, which checks ranges, and the shape of its text, with a group for each name.
        # A number is shorter than its field only where no digit follows. PostgreSQL would take a date's 0 for a missing field.
        postgres_time_codes:
          'Y': {name: YYYY, shape: '(?!0000|0+(?![0-9]))([0-9]{4}|[0-9]{1,3}(?![0-9]))'}
          'y': {name: YY, shape: &two_digits '([0-9]{2}|[0-9](?![0-9]))'}
          m: {name: MM, shape: &from_one '(0[1-9]|[1-9][0-9]|[1-9](?![0-9]))'}
          b: {name: Mon, shape: '([a-z]{3})'}
          B: {name: Month, shape: '([a-z]+)'}
          d: {name: DD, shape: *from_one}
          j: {name: DDD, shape: '(?!000|0+(?![0-9]))([0-9]{3}|[0-9]{1,2}(?![0-9]))'}
          a: {name: Dy, shape: '([a-z]{3})'}
          A: {name: Day, shape: '([a-z]+day)'}
          H: {name: HH24, shape: *two_digits}
          I: {name: HH12, shape: *from_one}
          p: {name: AM, shape: '([ap]m)'}
          M: {name: MI, shape: *two_digits}
          S: {name: SS, shape: *two_digits}
          g: {shape: '[0-9]{1,3}'}
          f: {shape: '[0-9]{1,6}'}
          'n': {shape: '[0-9]{1,9}'}
          z: {name: TZH TZM, shape: '(?:z|([-+][0-9]{2})(?::?([0-9]{2}))?)'}

        # For each column of words, its meanings and their other spellings. `ebb_<input>_values` adds the user's own.
        words:
          event_type:
            post: &posts posts posted thread thread_start new_thread topic new_topic question
            reply: &replies replies replied comment comments commented answer response
            reaction: reactions react reacted like likes liked vote upvote favorite favourite
            view: views viewed pageview page_view read visit
          target_type: {post: *posts, reply: *replies}
          kind: {call: calls voice voice_call phone, sms: text message mms}
          direction:
            outgoing: out o outbound mo moc originating originated sent made dialed dialled placed
            incoming: in i inbound mt mtc terminating terminated received missed rejected
          is_target: {'true': t yes y 1, 'false': f no n 0}

  - name: list_rows
    description: One row per row of each list, with its id as written.
    config:
      meta: *definitions
