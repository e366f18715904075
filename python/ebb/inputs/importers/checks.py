"""Refuses an export, `written`, that would give wrong scores if it were added to `stored`."""

import duckdb

from ebb.inputs.importers.events import Refused

EARLIER = "what was imported before"
# Pairs of parts with an event in common: two forums can share a key by chance, but not its member and second too.
# And pairs of which one starts after the other's end, with a member in common.
OVERLAPS = f"""
    with events as (
        select '{EARLIER}' as part, import_key, user_id, date_trunc('second', occurred_at::timestamp) as time
        from stored where import_community = 'discourse:'
        union all
        select part, md5_number_lower('discourse' || key), user_id, date_trunc('second', occurred_at::timestamp)
        from written
    ),
    members as (
        select distinct part, user_id, min(time) over whole as first, max(time) over whole as last
        from events window whole as (partition by part)
    )
    select part, min(part) over (partition by import_key, user_id, time) from events
    union
    select a.part, b.part from members as a join members as b using (user_id) where a.last < b.first
"""
# A post's key is its id and day. A post can be dated anew, and its author renamed, but hardly both.
CLASHES = """
    select split_part(key, ' ', 1) as post_id from written where event_type != 'reaction'
    group by post_id having min(key) != max(key) and min(user_id) != max(user_id) order by post_id limit 1
"""
# The channels whose coverage kept up with their community's, and which this export would leave a finished month behind.
LEFT_BEHIND = """
    with channels as (
        select import_community, import_channel, date_trunc('month', max(import_until) + 1) as unfinished
        from stored group by all
    )
    select distinct if(feature = 'all', network_id, feature) as name
    from stored
    semi join written using (import_community)
    anti join written using (import_community, import_channel)
    anti join fresh using (import_key)
    semi join (
        from channels
        qualify unfinished = max(unfinished) over (partition by import_community)
            and unfinished < date_trunc('month', getvariable('until') + 1)
    ) using (import_community, import_channel)
    order by name
"""


def check_one_forum(db: duckdb.DuckDBPyConnection) -> None:
    """Discourse's files do not name their forum, so two parts must overlap, or one must carry on from the other."""
    overlaps = db.sql(OVERLAPS).fetchall()
    parts = {part for part, _ in overlaps}
    first = EARLIER if EARLIER in parts else min(parts)
    joined = {first}
    while reached := {part for pair in overlaps if joined.intersection(pair) for part in pair} - joined:
        joined |= reached
    if apart := parts - joined:
        raise Refused(
            f"{min(apart)} has no post in common with {first}, and does not carry on from it. Another forum needs "
            "another --out. If it is the same forum, export it from an earlier date, so that the two overlap."
        )
    if clashes := db.sql(CLASHES).fetchall():
        raise Refused(f"There are two different posts numbered {clashes[0][0]}. Give each forum its own --out.")


def check_none_left_out(db: duckdb.DuckDBPyConnection) -> None:
    """Where each channel is exported apart, one that was forgotten looks just like one that fell silent."""
    if names := [name for (name,) in db.sql(LEFT_BEHIND).fetchall()]:
        listed = ", ".join(names[:10]) + (f" and {len(names) - 10:,} more" if names[10:] else "")
        raise Refused(
            f"This export has no events in {listed}, which the folder holds and which would seem to have fallen "
            "silent. Give every source in one command or, if nothing has happened there since, add --complete."
        )
