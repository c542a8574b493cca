"""Aiyagari's economy, with the numbers of QuantEcon's lecture: the rate at which households save what firms use."""

import numpy as np
from scipy.optimize import brentq

import howard

CAPITAL_SHARE, DEPRECIATION, DISCOUNT = 0.33, 0.05, 0.96

# A state is an amount of assets and a productivity, and an action is the next amount.
assets = np.linspace(1e-10, 20, 200)
productivity = np.array([0.1, 1.0])
shocks = np.array([[0.9, 0.1], [0.1, 0.9]])
held, level = np.repeat(assets, 2), np.tile([0, 1], assets.size)
Q = np.einsum("ab,sz->sabz", np.eye(assets.size), shocks[level]).reshape(held.size, assets.size, held.size)


def utility(rate):
    """By state and action, and -inf for what cannot be afforded."""
    wage = (1 - CAPITAL_SHARE) * (CAPITAL_SHARE / (rate + DEPRECIATION)) ** (CAPITAL_SHARE / (1 - CAPITAL_SHARE))
    consumed = (wage * productivity[level] + (1 + rate) * held)[:, None] - assets
    return np.log(consumed, out=np.full_like(consumed, -np.inf), where=consumed > 0)


def households():
    """The transitions of every action. Each rate gives them its rewards, and removes what it cannot afford."""
    return howard.Mdp.from_arrays(R=np.zeros(Q.shape[:2]), Q=Q)


def supply(mdp, rate):
    return howard.solve(mdp.with_rewards(utility(rate)), discount=DISCOUNT).long_run() @ held


def demand(rate):
    return (CAPITAL_SHARE / (rate + DEPRECIATION)) ** (1 / (1 - CAPITAL_SHARE))


def equilibrium():
    mdp = households()
    return brentq(lambda rate: supply(mdp, rate) - demand(rate), 0.005, 0.04, xtol=1e-6)


if __name__ == "__main__":
    rate = equilibrium()
    print(f"the rate of interest is {rate:.4f}, and capital is {demand(rate):.3f}")
