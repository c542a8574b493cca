"""Rust's bus engines: a logit model of when to replace one, fitted by maximum likelihood."""

import numpy as np
from scipy.optimize import minimize

import howard

BINS, DISCOUNT, DRIVEN = 90, 0.9999, (0.39, 0.6, 0.01)  # A month adds 0, 1 or 2 bins of 5,000 miles.

mileage = np.arange(BINS)
keep = sum(chance * np.eye(BINS)[np.minimum(mileage + bins, BINS - 1)] for bins, chance in enumerate(DRIVEN))
Q = np.stack([keep, np.tile(keep[0], (BINS, 1))], axis=1)  # The actions are keep and replace.
engines = howard.Mdp.from_arrays(R=np.zeros((BINS, 2)), Q=Q, minimize=True)


def costs(replacement, upkeep):
    return np.column_stack([upkeep * mileage / 1000, np.full(BINS, replacement)])


def choices(parameters):
    return howard.solve(engines.with_rewards(costs(*parameters)), discount=DISCOUNT, temperature=1).probabilities


def log_likelihood(parameters, counts):
    """`counts` has the months in which each action was seen, by mileage."""
    return (counts * np.log(choices(parameters))).sum()


def estimate(counts):
    return minimize(lambda parameters: -log_likelihood(parameters, counts), [5, 1], method="Nelder-Mead").x


if __name__ == "__main__":
    seen = np.random.default_rng(0).multinomial(500, choices([10, 2.3]))
    print("from 45,000 simulated months: replacement {:.2f}, upkeep {:.2f}".format(*estimate(seen)))
