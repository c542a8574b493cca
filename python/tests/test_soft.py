"""Soft choices, against soft value iteration in NumPy."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.special import logsumexp, softmax

import howard

RANDOM = np.random.default_rng(0)
R, Q = RANDOM.normal(size=(80, 3)), RANDOM.dirichlet(np.full(80, 0.05), (80, 3))
R[::7, 1] = -np.inf


def steps(count, discount, temperature):
    """The values with so many steps to go, and the shares from the first step on."""
    values, shares = np.zeros(len(R)), []
    for _ in range(count):
        q = (R + discount * Q @ values) / temperature
        values, shares = temperature * logsumexp(q, axis=1), [softmax(q, axis=1), *shares]
    return values, np.array(shares)


@pytest.mark.parametrize("sign", [1, -1])
def test_values_and_probabilities(sign, tmp_path):
    values, shares = steps(400, 0.9, 0.5)
    mdp = howard.Mdp.from_arrays(R=sign * R, Q=Q, minimize=sign < 0)
    best = howard.solve(mdp, discount=0.9, temperature=0.5)
    for each in best, pickle.loads(pickle.dumps(best)):
        assert (each.lower <= sign * values).all() and (sign * values <= each.upper).all()
        np.testing.assert_allclose(each.probabilities, shares[0], atol=1e-6)
        np.testing.assert_allclose(sign * each.q, R + 0.9 * Q @ values, atol=1e-4)
        assert howard.verify(each)
    assert howard.compare(mdp, best, discount=0.9, temperature=0.5).mean_loss.value == 0
    best.report(tmp_path / "page.html")
    assert "likeliest action" in (tmp_path / "page.html").read_text()


def test_a_plan_has_the_probabilities_of_each_step():
    values, shares = steps(6, 1, 2)
    best = howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), horizon=6, temperature=2)
    np.testing.assert_allclose(best.value, values, rtol=1e-9)
    np.testing.assert_allclose(best.plan(), shares, atol=1e-9)


def test_without_a_temperature_probabilities_are_0_or_1():
    best = howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=0)
    np.testing.assert_array_equal(best.probabilities, np.eye(3)[R.argmax(axis=1)])


def test_the_bus_engines_solve_the_logit_equation_and_their_parameters_are_found_again():
    import bus_engines as bus

    shares, costs = bus.choices([10, 2.3]), bus.costs(10, 2.3)
    # Hotz and Miller: the probabilities give the values by one linear solve, and those give the probabilities back.
    chain = np.einsum("sa,sat->st", shares, bus.Q)
    values = np.linalg.solve(np.eye(bus.BINS) - bus.DISCOUNT * chain, (shares * (costs + np.log(shares))).sum(axis=1))
    np.testing.assert_allclose(softmax(-costs - bus.DISCOUNT * bus.Q @ values, axis=1), shares, rtol=1e-6)
    assert bus.estimate(1000 * shares) == pytest.approx([10, 2.3], abs=1e-3)


def test_the_command_line_saves_the_probabilities_of_each_step(tmp_path):
    howard.Mdp.from_arrays(R=R, Q=Q).write(tmp_path / "model.npz")
    command = "solve model.npz --horizon 3 --temperature 2 --save-steps steps.csv"
    run = "import howard_runtime; howard_runtime.main()"
    subprocess.run([sys.executable, "-c", run, *command.split()], cwd=tmp_path, check=True, capture_output=True)
    saved = pd.read_csv(tmp_path / "steps.csv")
    assert len(saved) == 3 * np.isfinite(R).sum()
    np.testing.assert_allclose(saved.probability, steps(3, 1, 2)[1][saved.step, saved.state, saved.action], atol=1e-9)
