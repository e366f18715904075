import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit

from ebb.risk.walk_forward import Examples, Prior, walk_forward

pytestmark = pytest.mark.filterwarnings("error")


def simulated(seed, rows=400, months=10):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(rows, 4)) @ rng.normal(size=(4, 4)) * [1, 0.1, 5, 1]
    churned = rng.random(rows) < expit(features @ [1, -5, 0.1, 0] - 1)
    return Examples(features, churned, rng.integers(1, 4, rows).astype(float), np.sort(rng.integers(1, months, rows)))


def most_probable(examples, prior, signs):
    def loss(coefficients):
        log_odds = coefficients[0] + examples.features @ coefficients[1:]
        misfit = examples.weight @ (np.logaddexp(0, log_odds) - examples.churned * log_odds)
        return misfit + (((coefficients - prior.mean) / prior.spread) ** 2).sum() / 2

    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in [0, *signs]]
    return minimize(loss, prior.mean, bounds=bounds, method="SLSQP", tol=1e-12).x


@pytest.mark.parametrize("seed", range(8))
def test_each_month_has_the_most_probable_coefficients_of_the_right_signs(seed):
    examples = simulated(seed)
    signs = np.random.default_rng(seed).integers(-1, 2, 4)
    prior = Prior(np.r_[-1, 0.5 * signs], np.array([2, 1, 3, 0.2, 1]))
    for fit in walk_forward(examples, np.arange(1, 11, 3), most_rows=1000, prior=prior, signs=signs):
        known = examples.known_from <= fit.month
        past = Examples(examples.features[known], examples.churned[known], examples.weight[known], None)
        assert fit.coefficients == pytest.approx(most_probable(past, prior, signs), abs=5e-3)
        assert (fit.coefficients[1:] * signs >= 0).all()
        assert (fit.outcomes, fit.churners) == (past.weight.sum(), past.weight @ past.churned)


def test_a_month_with_no_outcome_has_the_prior_or_no_fit():
    prior = Prior(np.arange(5.0), np.ones(5))
    (first,) = walk_forward(simulated(0), np.array([0]), most_rows=1000, prior=prior)
    assert first.coefficients.tolist() == [0, 1, 2, 3, 4]
    assert [fit.month for fit in walk_forward(simulated(0), np.array([0, 5]), most_rows=1000)] == [5]


def test_without_a_prior_the_features_units_do_not_matter():
    examples = simulated(1)
    units = np.array([1000, 1, 0.001, 1])
    rescaled = Examples(examples.features * units, examples.churned, examples.weight, examples.known_from)
    (plain,), (scaled,) = (walk_forward(each, np.array([10]), most_rows=1000) for each in (examples, rescaled))
    assert scaled.coefficients * np.r_[1, units] == pytest.approx(plain.coefficients, abs=1e-4)


def test_a_long_history_is_cut_to_its_latest_whole_months():
    examples = Examples(np.zeros((7, 1)), np.zeros(7, bool), np.ones(7), np.array([1, 1, 2, 2, 3, 3, 4]))
    assert examples.known_in(3, most_rows=3).known_from.tolist() == [2, 2, 3, 3]
