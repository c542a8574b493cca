"""The runnable examples agree with their sources."""

import numpy as np
import pytest
from quantecon.markov import DiscreteDP
from scipy.optimize import brentq


def test_growth_is_quantecons():
    from growth import DISCOUNT, Q, R, best

    theirs = DiscreteDP(R, Q.copy(), DISCOUNT).solve("policy_iteration")
    np.testing.assert_array_equal(best.action, theirs.sigma)
    np.testing.assert_allclose(best.value, theirs.v, rtol=1e-6)
    np.testing.assert_allclose(best.long_run(), theirs.mc.stationary_distributions[0], atol=1e-9)
    np.testing.assert_array_equal(best.chain().toarray(), theirs.mc.P)


def test_mccalls_reservation_wage_is_the_lectures():
    from mccall import best, reservation_wage

    assert reservation_wage == pytest.approx(47.316499766546215, rel=1e-6)
    assert (best.policy["offer", 47.0], best.policy["offer", 48.0]) == ("reject", "accept")


def test_aiyagaris_equilibrium_is_quantecons():
    import aiyagari

    def excess(rate):
        theirs = DiscreteDP(aiyagari.utility(rate), aiyagari.Q, aiyagari.DISCOUNT).solve("policy_iteration")
        return theirs.mc.stationary_distributions[0] @ aiyagari.held - aiyagari.demand(rate)

    assert aiyagari.equilibrium() == pytest.approx(brentq(excess, 0.005, 0.04, xtol=1e-6), abs=2e-6)


def test_the_forest_is_as_pymdptoolbox_documents_it():
    from forest import best

    np.testing.assert_allclose(best.value, [26.244, 29.484, 33.484], rtol=1e-6)
    assert best.action.tolist() == [0, 0, 0]


@pytest.mark.parametrize("name", ["FrozenLake8x8-v1", "Taxi-v4"])
def test_gymnasium_pays_what_was_predicted(name):
    from play import solve_and_play

    predicted, returns = solve_and_play(name)
    assert abs(returns.mean() - predicted) < 4 * returns.std() / np.sqrt(returns.size)


def test_naors_queue_has_its_closed_form():
    from naor import ARRIVALS, FEE, SERVICE, WAITING, best, longest

    def gain(places):
        """The line of an M/M/1 queue with so many places has a truncated geometric law."""
        law = (ARRIVALS / SERVICE) ** np.arange(places + 1)
        return (ARRIVALS * FEE * law[:-1].sum() - WAITING * law @ np.arange(places + 1)) / law.sum()

    assert longest == max(range(50), key=gain) < FEE * SERVICE / WAITING
    assert best.value[0] == pytest.approx(gain(longest), rel=1e-6)


def test_a_new_bus_engine_is_replaced_as_the_closed_form_says():
    """Both actions then have the same future, so the logit is that of the replacement's cost, whatever the discount."""
    from bus_engines import choices

    assert choices([10.075, 2.293])[0, 1] == pytest.approx(1 / (1 + np.exp(10.075)), rel=1e-6)
