import hashlib

import pandas as pd
import pytest

from risk.rendering import Warehouse

MODEL = {"draws": 40, "terms": [{"name": "intercept"}, {"name": "twice", "sql": "2 * x"}]}
EXAMPLES = pd.DataFrame({"x": range(1000)}).assign(
    id=lambda rows: rows.x.astype(str),
    known_index=lambda rows: rows.x % 2,
    churned=lambda rows: (rows.x < 20).astype("boolean").mask(rows.x >= 820),
)


def test_a_sample_is_drawn_by_hash_from_each_month_and_outcome_and_stands_for_all():
    warehouse = Warehouse({"examples": EXAMPLES}, toy_model=lambda: MODEL)
    sample = warehouse.query("{{ ebb.risk_sample('toy', 'examples', 'id') }}")

    # Each month has 10 churners, who are all kept, and 400 stayers, who have one chance in ten.
    lucky = [x for x in range(20, 820) if int(hashlib.md5(f"{x}:{x % 2}".encode()).hexdigest()[:7], 16) < 16**7 / 10]
    assert sorted(sample.twice / 2) == [*range(20), *lucky]
    assert sample.groupby(["known_index", "churned"]).weight.sum().tolist() == pytest.approx([400, 10, 400, 10])
