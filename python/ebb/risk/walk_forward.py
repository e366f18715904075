"""Logistic regression, refitted each month on the outcomes known by then.

Coefficient vectors hold the intercept first, and are in the features' own units.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

FREE_INTERCEPT_SPREAD = 100.0
FLAT = 1e-5  # A gradient this small, in standard errors, is the minimum.


@dataclass(frozen=True)
class Examples:
    """Rows with a known outcome, in rising order of `known_from`: the first month that may learn from each."""

    features: np.ndarray
    churned: np.ndarray
    weight: np.ndarray
    known_from: np.ndarray

    def known_in(self, month: int, most_rows: int) -> Examples:
        """What the month may learn from: the latest outcomes, in whole months, until there are `most_rows`."""
        end = int(np.searchsorted(self.known_from, month, side="right"))
        start = np.searchsorted(self.known_from, self.known_from[end - most_rows]) if end > most_rows else 0
        rows = slice(start, end)
        return Examples(self.features[rows], self.churned[rows], self.weight[rows], self.known_from[rows])


@dataclass(frozen=True)
class Prior:
    """Independent normal beliefs about the coefficients."""

    mean: np.ndarray
    spread: np.ndarray


@dataclass(frozen=True)
class Fit:
    """A month's coefficients, and how many outcomes and churners its examples stand for."""

    month: int
    coefficients: np.ndarray
    outcomes: int
    churners: int


def walk_forward(
    examples: Examples,
    months: np.ndarray,
    *,
    most_rows: int,
    prior: Prior | None = None,
    signs: np.ndarray | None = None,
) -> Iterator[Fit]:
    """A fit for each of the rising `months`. Without a prior, only those that know a churner and a stayer get one."""
    coefficients = prior.mean if prior else np.zeros(examples.features.shape[1] + 1)
    # One thread adds in one order, so the coefficients are the same on every run.
    with threadpool_limits(1):
        for month in months:
            known = examples.known_in(month, most_rows)
            if not prior and (known.churned.all() or not known.churned.any()):
                continue
            if len(known.churned):
                coefficients = fit(known, prior or neutral_prior(known), signs, start=coefficients)
            yield Fit(int(month), coefficients, round(known.weight.sum()), round(known.weight[known.churned].sum()))


def neutral_prior(examples: Examples) -> Prior:
    """The usual ridge penalty: a standard deviation of any feature is worth about one unit of log-odds, either way."""
    varies = np.ptp(examples.features, axis=0) > 0
    spread = np.r_[FREE_INTERCEPT_SPREAD, 1 / np.where(varies, examples.features.std(axis=0), 1)]
    return Prior(np.zeros_like(spread), spread)


def fit(examples: Examples, prior: Prior, signs: np.ndarray | None, start: np.ndarray) -> np.ndarray:
    """The most probable coefficients whose signs agree with `signs`: +1, -1 or 0 (free) for each feature."""
    weight = examples.weight
    # The minimiser is quickest on centred features, with each coefficient in rough standard errors.
    centre = np.average(examples.features, 0, weight)
    design = np.vstack([np.ones(len(weight)), (examples.features - centre).T])
    error = 1 / np.sqrt(design**2 @ weight / 8 + prior.spread**-2.0)
    to_coefficients = np.diag(error)
    to_coefficients[0, 1:] = -centre * error[1:]
    towards_outcome = design * error[:, np.newaxis] * np.where(examples.churned, 1, -1)

    def loss_and_gradient(point: np.ndarray) -> tuple[float, np.ndarray]:
        margin = point @ towards_outcome
        doubt = expit(-np.abs(margin))
        misfit = np.maximum(-margin, 0) - np.log1p(-doubt)
        miss = np.where(margin > 0, doubt, 1 - doubt)
        surprise = (to_coefficients @ point - prior.mean) / prior.spread
        return (
            weight @ misfit + surprise @ surprise / 2,
            surprise / prior.spread @ to_coefficients - towards_outcome @ (weight * miss),
        )

    sign = np.r_[0, np.zeros(len(centre)) if signs is None else signs]
    best = minimize(
        loss_and_gradient,
        np.linalg.solve(to_coefficients, start),
        jac=True,
        method="L-BFGS-B",
        bounds=Bounds(np.where(sign > 0, 0, -np.inf), np.where(sign < 0, 0, np.inf)),
        options={"gtol": FLAT, "ftol": 1e-14, "maxcor": 30},
    )
    return to_coefficients @ best.x
