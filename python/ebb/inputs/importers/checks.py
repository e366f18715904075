"""Refuses an export, `written`, that would give wrong scores if it were added to `stored`."""

import duckdb

from ebb.inputs.importers.events import Refused

EARLIER = "what was imported before"
# Pairs of parts with an event in common. Two forums can share a key by chance, but not its member and second too.
OVERLAPS = f"""
    select distinct
        part, min(part) over (partition by import_key, user_id, date_trunc('second', occurred_at::timestamp))
    from (
        select '{EARLIER}' as part, import_key, user_id, occurred_at from stored where import_community = 'discourse:'
        union all
        select part, md5_number_lower('discourse' || key), user_id, occurred_at from written
    )
"""
# A post's key is its id and day. A post can be dated anew, and its author renamed, but hardly both.
CLASHES = """
    select split_part(key, ' ', 1) as post_id from written where event_type != 'reaction'
    group by post_id having min(key) != max(key) and min(user_id) != max(user_id) order by post_id limit 1
"""


def check_one_forum(db: duckdb.DuckDBPyConnection) -> None:
    """Discourse's files do not name their forum, so only an overlap shows that two parts are of the same one."""
    overlaps = db.sql(OVERLAPS).fetchall()
    parts = {part for part, _ in overlaps}
    first = EARLIER if EARLIER in parts else min(parts)
    joined = {first}
    while reached := {part for pair in overlaps if joined.intersection(pair) for part in pair} - joined:
        joined |= reached
    if apart := parts - joined:
        raise Refused(
            f"{min(apart)} has no post in common with {first}, so it may be of another forum, which needs another "
            "--out. If it is the same forum, export it from an earlier date, so that the two overlap."
        )
    if clashes := db.sql(CLASHES).fetchall():
        raise Refused(f"There are two different posts numbered {clashes[0][0]}. Give each forum its own --out.")
