-- One row per id that was ever erased, as a digest, with the run that erased it.
-- Nothing empties it, so that old raw rows never bring the id back.
{{ config(materialized='stored', post_hook="{{ ebb.purge_erased() }}") }}
{% do ebb.check_scratch(ref('given_ids')) %}
{% do ebb.check_requests() %}

select distinct {{ ebb.id_digest(ebb.erasure_key('id')) }} as digest, {{ ebb.run_id() }} as run_id
from {{ ref('read_ids') }}
where
    role in ('member', 'subscriber')
    and id is not null
    and given in (select given_id from {{ ref('list_rows') }} where input = 'erased')
    {{ 'and not ' ~ ebb.is_erased(ebb.erasure_key('id'), this) if ebb.past() }}
{{ ebb.and_kept_rows(['digest', 'run_id'], 'true') }}
