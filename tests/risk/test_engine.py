"""A made-up population goes through the engine, from its one list of terms to its reasons."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from ebb.tables.fits import fit_table
from harness import PROJECT
from risk.rendering import Warehouse

TERMS = [
    {"name": "intercept"},
    {"name": "twice_x", "sql": "2 * x", "sign": 1, "driver": "first"},
    {"name": "noise", "sql": "-x", "sign": 1, "driver": "first"},
    {"name": "y", "driver": "second", "only_in": ["rich"]},
]
PRIOR = [{"prior": -1}, {"prior": 0.25, "typical": 2}, {}, {"prior": -1}]
MODELS = {"plain": "true", "rich": "has_y"}
RISKS = "{{ ebb.with_risk('toy', 'features', 'months', scored='x < 3') }}"


def toy(with_prior, engine="duckdb"):
    random, size = np.random.default_rng(3), 12_000
    x, y = random.normal(size=(2, size))
    month = random.integers(1, 5, size)
    features = pd.DataFrame({"id": np.arange(size).astype(str), "x": x, "y": y, "score_index": month}).assign(
        known_index=month + 1,
        has_y=(month > 1) & (random.random(size) < 0.7),
        churned=random.random(size) < expit(x - y / 2 - 2),
    )
    terms = [term | prior for term, prior in zip(TERMS, PRIOR, strict=True)] if with_prior else TERMS
    warehouse = Warehouse(
        {"features": features, "months": pd.DataFrame({"month_index": range(4)})},
        engine=engine,
        risk_populations=lambda: ["toy"],
        toy_model=lambda: {"terms": terms, "models": MODELS},
    )
    if engine == "duckdb":
        connection = warehouse.connection
        sample = connection.sql(warehouse.macros.render("{{ ebb.risk_sample('toy', 'features', 'id') }}"))
        fits = fit_table("toy", connection.table(warehouse.ref("risk_terms")), sample, connection.table("months"))
        connection.from_arrow(fits).create("toy_fits")
        warehouse.built.add("toy_fits")
    return warehouse


def test_without_a_prior_each_row_uses_the_richest_model_that_has_been_fitted():
    warehouse = toy(with_prior=False)
    rows = warehouse.query(RISKS)
    expected = np.select(
        [(rows.score_index == 1) | (rows.x >= 3), (rows.score_index > 2) & rows.has_y], ["", "rich"], "plain"
    )
    assert (rows.risk_model.fillna("") == expected).all()
    assert (rows.churn_probability.isna() == (expected == "")).all()
    assert set(rows.basis.dropna()) == {"own_history"}

    fitted = warehouse.query("{{ ebb.risk_coefficients('toy', 'months') }}")
    last = fitted[fitted.score_month == fitted.score_month.max()].set_index(["risk_model", "term"]).coefficient
    assert last["rich"].to_dict() == pytest.approx({"intercept": -2, "twice_x": 0.5, "noise": 0, "y": -0.5}, abs=0.2)
    assert set(last["plain"].index) == {"intercept", "twice_x", "noise"}
    assert (last[:, "noise"] >= 0).all()


def test_the_prior_scores_the_first_month_and_needs_no_python():
    with_python, without = (toy(with_prior=True, engine=engine).query(RISKS) for engine in ("duckdb", "postgres"))
    assert with_python.groupby("score_index").basis.first().tolist() == ["prior", *["own_history"] * 3]
    for rows in (with_python[with_python.score_index == 1], without):
        rows = rows[rows.x < 3]
        assert set(rows.basis) == {"prior"}
        assert rows.churn_probability.to_numpy() == pytest.approx(expit(rows.x / 2 - rows.y * rows.has_y - 1))
        assert rows.by_first.to_numpy() == pytest.approx(0.25 * (2 * rows.x - 2))


def test_a_reason_is_the_first_that_is_true_and_not_outweighed_by_a_true_one():
    reasons = [
        {"kind": "first", "when": "a > 8", "says": "'1'"},
        {"kind": "by_a", "when": "a > 0", "weight": "a", "says": "'2'"},
        {"kind": "by_b", "when": "b < 5", "weight": "b", "says": "'3'"},
        {"kind": "last", "says": "'4'"},
    ]
    cases = pd.DataFrame({"a": [9, 2, 2, 2, 2, 0, None], "b": [1, 1, 3, 2, 7, 7, 1]})
    warehouse = Warehouse({"cases": cases.reset_index()})
    found = warehouse.query(f"{{{{ ebb.with_reason('cases', {reasons}) }}}} order by index")
    assert found.reason_kind.tolist() == ["first", "by_a", "by_b", "by_a", "by_a", "last", "by_b"]
    assert "".join(found.reason) == "1232243"


def test_a_month_in_which_nothing_was_scored_is_not_published():
    scores = pd.DataFrame({"score_month": pd.to_datetime(["2025-01-01", "2025-02-01", "2025-02-01"])})
    warehouse = Warehouse({"scores": scores.assign(churn_probability=[None, None, 0.5])})
    assert warehouse.query("{{ ebb.newly_published('scores') }}").score_month.dt.month.tolist() == [2, 2]


def test_no_risk_model_reads_a_study():
    files = {path.stem: path for path in PROJECT.glob("models/**/*") if path.suffix in (".sql", ".py")}
    upstream = [f"{name}_{part}" for name in ("network", "member", "subscriber") for part in ("risk_published", "fits")]
    for name in upstream:
        upstream += {*re.findall(r"""ref\(['"](\w+)['"]\)""", files[name].read_text())} - {*upstream}
    assert {"member_months", "network_flows", "call_flows"} <= {*upstream}
    assert [name for name in upstream if "studies" in files[name].parts] == []
