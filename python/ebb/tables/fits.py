"""Fits a population's risk models month by month. `risk_terms` says what they are, and SQL applies the result."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from ebb.risk.walk_forward import Examples, Prior, walk_forward
from ebb.tables.relations import Relation, read, read_arrays

Row = dict[str, Any]

# Without a prior. With fewer, the churn rate itself is uncertain by more than a third (two standard errors).
FEWEST_CHURNERS = 30
KEYS = {
    "score_index": pa.int32(),
    "risk_model": pa.string(),
    "known_outcomes": pa.int64(),
    "known_churners": pa.int64(),
}


def fit_table(population: str, terms: Relation, sample: Relation, months: Relation) -> pa.Table:
    """One row per risk model and month after one of `months`: each term's coefficient, and its mean in training.

    A term that a model leaves out has a coefficient of zero. A month gets a later model only if it has the first, so
    it has probabilities for everyone or for nobody.
    """
    listed = read(terms.filter(f"population = '{population}'"), order_by="model_place, place").to_pylist()
    (finished,) = read_arrays(months, "month_index", order_by="month_index")
    names = list(dict.fromkeys(term["term"] for term in listed))
    zeros = dict.fromkeys([*names, *(f"mean_{name}" for name in names)], 0.0)

    rows: list[Row] = []
    for place, model in enumerate(dict.fromkeys(term["risk_model"] for term in listed)):
        own_terms = [term for term in listed if term["risk_model"] == model]
        examples = read_examples(sample.filter(f"in_{model}"), [term["term"] for term in own_terms[1:]])
        score_months = np.unique([row["score_index"] for row in rows]) if place else finished + 1
        rows += [zeros | row | {"risk_model": model} for row in fitted_rows(own_terms, examples, score_months)]
    return pa.Table.from_pylist(rows, pa.schema(KEYS | dict.fromkeys(zeros, pa.float64())))


def fitted_rows(terms: Sequence[Row], examples: Examples, months: np.ndarray) -> Iterator[Row]:
    """One model's row for each month that it can be fitted in. Its first term is the intercept."""
    names, signs, mean, spread, typical = (
        np.array([term[key] for term in terms]) for key in ("term", "sign", "prior", "spread", "typical")
    )
    prior = None if mean[0] is None else Prior(mean, spread)
    most_rows = terms[0]["most_rows"]
    for fit in walk_forward(examples, months, most_rows=most_rows, prior=prior, signs=signs[1:]):
        if prior or fit.churners >= FEWEST_CHURNERS:
            known = examples.known_in(fit.month, most_rows)
            means = np.r_[1, np.average(known.features, 0, known.weight)] if fit.outcomes else typical
            yield (
                {"score_index": fit.month, "known_outcomes": fit.outcomes, "known_churners": fit.churners}
                | dict(zip(names, fit.coefficients, strict=True))
                | {f"mean_{name}": value for name, value in zip(names, means, strict=True)}
            )


def read_examples(sample: Relation, features: Sequence[str]) -> Examples:
    """Some columns of the rows that the `risk_sample` macro drew."""
    known_from, churned, weight, *columns = read_arrays(
        sample, "known_index", "churned", "weight", *features, order_by="known_index, churned, draw"
    )
    return Examples(np.column_stack(columns).astype(float), churned.astype(bool), weight, known_from)
