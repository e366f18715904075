{# Removing people from the tables that earlier runs left, whether or not this run builds them again. #}

{# An e-mail address is one person's in any letter case. Other ids may be two people's. #}
{% macro erasure_key(id) %}case when {{ id }} like '_%@_%._%' then 'address:' || lower({{ id }}) else {{ id }} end{% endmacro %}

{# 0.2.0 kept the digest of an address as it was written. #}
{% macro was_erased(id, erased=none) %}({{ ebb.is_erased(ebb.erasure_key(id), erased) }} or {{ ebb.is_erased(id, erased) }}){% endmacro %}


{% macro person_columns(columns) %}
    {% set found = [] %}
    {% for name in columns if modules.re.fullmatch('(.+_)?id|subscriber_[ab]', name) and not modules.re.match('given_|network_id|(.+_)?run_id', name) %}
        {% do found.append(name) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# The hook after erased_ids, which every table of people waits for. It does its work again until a run has ended well. #}
{% macro purge_erased() %}
    {% set runs = ebb.reads_rows() and ebb.log_table('runs') %}
    {% set count = runs and ebb.first_row(
        'select count(*) from ' ~ this ~ ' where run_id not in (select run_id from ' ~ runs ~ " where status != 'failed')"
    )[0] %}
    {% for relation, columns in (ebb.stored_relations() if count else []) if relation.is_table %}
        {% set conditions = [] %}
        {% for name in ebb.person_columns(columns) %}
            {% do conditions.append(ebb.was_erased(ebb.to_text('stored.' ~ name), this)) %}
        {% endfor %}
        {#- An example of a faulty row is free text, which may hold an id anywhere. The ledger's, beside day_bits, are masked. #}
        {% set examples = columns | select('in', ['example', 'other_example']) | list if 'day_bits' not in columns else [] %}
        {% if conditions or examples %}
            {% do ebb.remove_rows(relation, conditions | join(' or ') or 'false', examples) %}
        {% endif %}
    {% endfor %}
    {% if count %}
        {% do ebb.notice('Erased ' ~ count ~ ' id(s) from every stored table. Only a digest of each is kept, to keep them out.') %}
    {% endif %}
{% endmacro %}


{# With members off, no member's id stays. A run on calls alone says nothing about them, unless it is told to. #}
{% macro forget_members() %}
    {% set is_meant = ebb.scores_networks() or ebb.given_settings().get('members') is not none %}
    {% set were_on = is_meant and not ebb.is_demo() and not ebb.setting('members') and ebb.first_row(
        'select count(*) from ' ~ ebb.log_table('runs') ~ ' where is_synthetic or settings like ' ~ ebb.quoted('%"ebb_members": true%')
    )[0] %}
    {% set stored = ebb.stored_relations() if were_on else [] %}
    {% set dropped = [] %}
    {% for relation, columns in stored if 'user_id' in columns and 'member_' in relation.identifier %}
        {% do dropped.append(relation) %}
    {% endfor %}
    {% if dropped %}
        {% for relation, columns in stored if relation.is_table and 'population' in columns %}
            {% do ebb.remove_rows(relation, ebb.to_text('population') ~ " = 'member'") %}
        {% endfor %}
        {% for relation, columns in stored if 'user_id' in columns or 'member_risk' in relation.identifier %}
            {% do adapter.drop_relation(relation) %}
        {% endfor %}
        {% do ebb.notice('Members are off, so their ids and history have been deleted.') %}
    {% endif %}
{% endmacro %}


{#
    Each of ebb's tables and views that exists, with its columns. In a schema that a project shares with ebb, only
    ebb's models count, and those that are switched off are listed nowhere but in the manifest behind ref().
#}
{% macro stored_relations() %}
    {% set manifest, aliases, stored = builtins.ref.manifest, {}, [] %}
    {% for node in manifest.nodes.values() | list + manifest.disabled.values() | sum(start=[])
        if node.package_name == 'ebb' and node.resource_type == 'model' %}
        {% do aliases.setdefault((node.database, node.schema), []).extend([node.alias, node.alias ~ '_replaced']) %}
    {% endfor %}
    {% for (database, schema), names in aliases.items() %}
        {% set place = api.Relation.create(database=database, schema=schema) %}
        {% for relation, columns in adapter.dispatch('columns_in_schema', 'ebb')(place)
            if schema.endswith('ebb_internal') or relation.identifier.split('__')[0] in names %}
            {% do stored.append((relation, columns)) %}
        {% endfor %}
    {% endfor %}
    {{ return(stored) }}
{% endmacro %}


{% macro default__columns_in_schema(place) %}
    {% set query %}
        select table_name, table_type, column_name
        from information_schema.tables
        inner join information_schema.columns using (table_catalog, table_schema, table_name)
        where table_catalog = {{ ebb.quoted(place.database) }} and table_schema = {{ ebb.quoted(place.schema) }}
        order by table_name, ordinal_position
    {% endset %}
    {% set found = {} %}
    {% for name, type, column in run_query(query).rows %}
        {% set relation = place.incorporate(path={'identifier': name}, type='view' if type == 'VIEW' else 'table') if name not in found %}
        {% do found.setdefault(name, (relation, []))[1].append(column) %}
    {% endfor %}
    {{ return(found.values()) }}
{% endmacro %}

{% macro spark__columns_in_schema(place) %}
    {% set found = [] %}
    {% for name, columns in adapter.table_columns(place.schema).items() if not name.endswith(('__draft', '__backup')) %}
        {% do found.append((place.incorporate(path={'identifier': name}, type='table'), columns)) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
