"""PostgreSQL reads untidy values and its own column types as DuckDB would."""

import pandas as pd
import pytest

from engines.comparison import assert_same_table
from engines.postgres_server import Warehouse, cursor, failures
from engines.untidy_text import assert_read_as_on_duckdb
from harness import score

# PostgreSQL's parser takes a 0 for a missing field. Nor may it object to a wrong weekday, or lose an offset's sign.
TRAPS = [
    *("2024-00-10", "2024-01-00", "2024-01-32", "00/01/2024", "31/0/2024", "20240001", "20240100", "2024-000"),
    *("Mon, 31 Jan 2024 22:45:00 -0030", "Wed Jan  3 23:30:00 +0000 2024", "Wed, 31 Jan 2024 12:30 AM +0300"),
]


@pytest.fixture(scope="module")
def warehouse(postgres, tmp_path_factory):
    return Warehouse("untidy", tmp_path_factory.mktemp("untidy"))


def test_text_is_read_as_on_duckdb_and_never_raises(warehouse, tmp_path):
    assert_read_as_on_duckdb(warehouse.dbt, tmp_path, also=TRAPS)


def test_column_types_are_read_as_on_duckdb(warehouse, tmp_path):
    times = pd.date_range("2024-01-01", "2024-06-30", freq="5h", tz="UTC")
    events = pd.DataFrame({"Occurred At": times, "event_id": range(len(times))}).assign(
        network_id=lambda rows: 1234567890123456.0 + rows.event_id % 3,
        user_id=lambda rows: rows.event_id.map(lambda n: ["ann", "Ann", "bob", "Zoë"][n % 4]),
        event_type=lambda rows: rows.event_id.map(lambda n: ["post", "Reply", "like", "ÉCRIT", "view"][n % 5]),
        event_count=lambda rows: 1.0 + rows.event_id % 2,
    )
    events = pd.concat([events, events[:7], events[:1].assign(event_type="Écrit", event_id=-1, user_id=None)])
    settings = {"time_zone": "America/Los_Angeles", "events_values": {"écrit": "post"}, "min_mau": 1}
    with cursor() as opened:
        opened.execute("create collation any_case (provider = icu, locale = 'und-u-ks-level2', deterministic = false)")
    types = {"Occurred At": "timestamptz(0)", "user_id": "varchar(9) collate any_case", "event_type": "char(9)"}
    relation = warehouse.load("events", events, event_count="numeric", **types)
    networks = warehouse.load(
        "networks", pd.DataFrame({"id": [1234567890123456], "observed_until": ["infinity"]}), observed_until="date"
    )
    events.to_parquet(tmp_path / "events.parquet", index=False)

    models = ["+network_health", "input_quality"]
    warehouse.build("run", "--select", *models, events=relation, networks=networks, **settings)
    expected = score(tmp_path, select=models, events=tmp_path / "events.parquet", **settings)
    for name in ("network_health", "input_quality"):
        assert_same_table(name, warehouse[name], expected[name])


def test_an_endless_date_is_a_future_time(warehouse):
    calls = pd.DataFrame({"caller": "a", "callee": "b", "date": ["2024-01-05", "2024-02-29", "infinity"]})
    churn = pd.DataFrame({"id": ["a", "b"], "date": ["2024-02-01", "infinity"]})
    inputs = {name: warehouse.load(name, rows, date="timestamp") for name, rows in [("calls", calls), ("churn", churn)]}
    warehouse.build("run", "--select", "+input_quality", **inputs)
    assert list(warehouse["input_quality"].query("finding == 'future time'").row_count) == [1, 1]


@pytest.mark.parametrize(
    ("place", "message"),
    [("raw.absent", "and there is no such table or view"), ("events.csv", "but only DuckDB reads files")],
)
def test_an_input_that_is_no_relation_is_refused(postgres, tmp_path, place, message):
    outcome = Warehouse("refused", tmp_path).dbt("run", "--select", "+feed_sources", events=place)
    assert f"ebb_events is {place}, {message}" in failures(outcome)
