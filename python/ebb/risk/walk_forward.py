"""Logistic regression, refitted each month on the outcomes known by then.

Coefficient vectors hold the intercept first, and are in the features' own units.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

FREE_INTERCEPT_SPREAD = 100.0
# A prior's pseudo-observations sit this near the origin, in spreads, where the logistic loss is all but quadratic.
NEAR = 0.01
FLAT = 1e-3  # A gradient this small leaves each coefficient within a thousandth of a spread of its best value.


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
    with threadpool_limits(1), config_context(assume_finite=True, skip_parameter_validation=True):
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
    """The most probable coefficients whose signs agree with `signs`: +1, -1 or 0 (free) for each feature.

    This is Lawson and Hanson's active-set method, from a `start` that obeys the signs.
    """
    design, label, weight = with_pseudo_observations(examples, prior)
    sign = np.r_[0, np.zeros(len(start) - 1) if signs is None else signs]
    current = start / prior.spread
    is_free = (sign == 0) | (current != 0)
    # A handful of rounds suffice; the bound only keeps rounding errors from cycling.
    for _ in range(4 * len(sign)):
        best = np.zeros_like(current)
        best[is_free] = unconstrained_fit(design[:, is_free], label, weight, current[is_free])
        crossing = np.flatnonzero(sign * best < 0)
        if len(crossing):
            reach = current[crossing] / (current - best)[crossing]
            current = current + reach.min() * (best - current)
            is_free[crossing[reach.argmin()]] = False
            current[~is_free | (sign * current < 0)] = 0
            continue
        current = best
        pull = ~is_free * sign * gradient(design, label, weight, current)
        if pull.max() < FLAT:
            break
        is_free[pull.argmax()] = True
    return current * prior.spread


def with_pseudo_observations(examples: Examples, prior: Prior) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The design, in units of the prior's spreads, with its labels and weights.

    scikit-learn can only shrink towards zero, so each coefficient's prior enters as a churner and a stayer on that
    coefficient's axis, weighted so that their loss is least at the prior's mean and has unit curvature there.
    """
    terms = len(prior.mean)
    axes = NEAR * np.eye(terms)
    share = expit(NEAR * prior.mean / prior.spread)
    rows = np.column_stack([np.ones(len(examples.churned)), examples.features]) * prior.spread
    return (
        np.vstack([rows, axes, axes]),
        np.r_[examples.churned, np.ones(terms), np.zeros(terms)],
        np.r_[examples.weight, 1 / (1 - share) / NEAR**2, 1 / share / NEAR**2],
    )


def gradient(design: np.ndarray, label: np.ndarray, weight: np.ndarray, coefficients: np.ndarray) -> np.ndarray:
    """The slope of the log-likelihood along each coefficient."""
    return weight * (label - expit(design @ coefficients)) @ design


def unconstrained_fit(design: np.ndarray, label: np.ndarray, weight: np.ndarray, start: np.ndarray) -> np.ndarray:
    # The solver's line search fails where there is nothing left to gain, as in a month that brings no new outcome.
    if np.abs(gradient(design, label, weight, start)).max() < FLAT:
        return start
    # The solver's tolerance applies to the mean gradient, and ours to the total.
    model = LogisticRegression(
        alpha=0, fit_intercept=False, solver="newton-cholesky", tol=FLAT / weight.sum(), warm_start=True
    )
    model.coef_ = start[np.newaxis].copy()
    return model.fit(design, label, sample_weight=weight).coef_[0]
