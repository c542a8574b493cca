"""Seeded models, and an oracle in NumPy that shares nothing with howard."""

import subprocess
import sys
import textwrap

import numpy as np

import howard

MACHINE = {
    "state": ["good", "good", "worn", "worn"],
    "action": ["run", "run", "run", "fix"],
    "next_state": ["good", "worn", "worn", "good"],
    "probability": [0.7, 0.3, 1, 1],
    "reward": [10, 10, 4, -6],
}
# At a discount of 0.9 it runs when good and is fixed when worn: g = 10 + 0.9 (0.7 g + 0.3 w), and w = -6 + 0.9 g.
GOOD = 8.38 / 0.127
WORN = 0.9 * GOOD - 6


def machine():
    return howard.Mdp.from_table(MACHINE)


def random_arrays(seed, states=None, actions=None, removed=0.2):
    """R and Q in eighths and quarters, which every type of float holds exactly. Action 0 is never removed."""
    rng = np.random.default_rng(seed)
    states, actions = states or int(rng.integers(2, 9)), actions or int(rng.integers(1, 5))
    Q = rng.multinomial(8, np.full(states, 1 / states), (states, actions)) / 8
    R = rng.integers(-40, 40, (states, actions)) / 4
    R[:, 1:][rng.random((states, actions - 1)) < removed] = -np.inf
    return R, Q


def value_of(shares, R, Q, discount):
    """Of a policy that is given as probabilities by state and action."""
    reward = (shares * np.where(shares > 0, R, 0)).sum(1)
    return np.linalg.solve(np.eye(len(R)) - discount * np.einsum("sa,sat->st", shares, Q), reward)


def optimum(R, Q, discount):
    """By as many rounds of policy iteration as any of these models needs."""
    action = np.zeros(len(R), int)
    for _ in range(30):
        value = value_of(np.eye(R.shape[1])[action], R, Q, discount)
        action = (R + discount * Q @ value).argmax(1)
    return value


def assert_holds(solution, truth):
    """The bounds hold the truth but for the oracle's own rounding, and the values meet the tolerance."""
    rounding = 1e-12 * (1 + np.abs(truth).max())
    assert (solution.lower <= truth + rounding).all() and (truth - rounding <= solution.upper).all()
    np.testing.assert_allclose(solution.value, truth, rtol=1e-6, atol=1e-6)


PRELUDE = """
import os, sys, time
import numpy as np
import howard
from models import *

def endless(mdp):
    return howard.solve(mdp, discount=1 - 1e-13, method="value")

def swing():
    return howard.Mdp.from_arrays(R=[[1], [0]], Q=[[[0, 1]], [[1, 0]]])
"""


def script(body):
    """The command that runs some Python in a fresh process, which can import this file."""
    path = f"import sys; sys.path.insert(0, {__file__.removesuffix('models.py')!r})"
    return [sys.executable, "-W", "ignore::DeprecationWarning", "-c", path + PRELUDE + textwrap.dedent(body)]


def run(body, **options):
    """What some Python prints. It must end well, and without a word on standard error."""
    done = subprocess.run(script(body), capture_output=True, text=True, timeout=120, check=False, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
