"""Erasure in a warehouse, where ebb shares a schema with the project's own tables."""

import pandas as pd

import feeds
from engines.postgres_server import Warehouse, cursor, query


def test_the_erased_and_then_all_members_leave_ebbs_tables_and_no_others(postgres, tmp_path):
    warehouse = Warehouse("erasing", tmp_path)
    files = feeds.export(tmp_path, 3)
    rows = {name: pd.read_parquet(files[name]) for name in ("events", "calls")}
    inputs = {name: warehouse.load(name, table) for name, table in rows.items()} | {"customers": "everyone"}
    warehouse.build("run", "--select", "+call_flows", "+member_flows", members=True, **inputs)
    person = rows["calls"].caller_id.min()
    with cursor() as opened:
        opened.execute("create table erasing.notes as select %s as subscriber_id, 'x' as user_id", [person])
    flows = "select * from erasing_ebb_internal.call_flows order by month_index, caller_id, callee_id"
    before = query(flows)

    erased = warehouse.load("erased", pd.DataFrame({"id": [person]}))
    warehouse.build("run", "--select", "+erased_ids", events=inputs["events"], members=False, erased=erased)

    others = before[(before.caller_id != person) & (before.callee_id != person)].reset_index(drop=True)
    assert len(others) < len(before)
    pd.testing.assert_frame_equal(query(flows), others)
    holders = "select table_name from information_schema.columns where column_name = 'user_id' and table_schema in "
    assert list(query(holders + "('erasing', 'erasing_ebb_internal')").table_name) == ["notes"]
    assert list(warehouse["notes"].subscriber_id) == [person]
