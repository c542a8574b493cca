"""Right answers, found and proven in NumPy alone, to a twentieth of the tolerance."""

import time

import numpy as np

from race import TOLERANCE
from race.pairs import Array, Model

MARGIN = 20
SWEEPS = 100


def allowed_error(values: Array, floor: float = 1) -> Array:
    """What howard promises for these values."""
    size = np.where(np.isfinite(values), abs(values), 0)
    return np.asarray(TOLERANCE * np.maximum(size, min(floor, size.max())))


def discounted(model: Model) -> Array:
    """The optimal values, by modified policy iteration and MacQueen's bounds."""
    values, horizon = np.zeros(model.states), model.discount / (1 - model.discount)
    while True:
        best, pairs = model.backup(values, model.discount)
        low, high = horizon * (best - values).min(), horizon * (best - values).max()
        values = best + (low + high) / 2
        if (high - low) / 2 <= allowed_error(values).min() / MARGIN:
            return np.asarray(values)
        rows, reward = model.discount * model.rows[pairs], model.reward[pairs]
        for _ in range(SWEEPS):
            values = reward + rows @ values


def average(model: Model, seconds: float) -> Array | None:
    """The optimal gain, by Odoni's bounds. None if they do not meet in time, as where it differs by state."""
    values, deadline = np.zeros(model.states), time.monotonic() + seconds
    while time.monotonic() < deadline:
        best, pairs = model.backup(values, 1)
        low, high = (best - values).min(), (best - values).max()
        gain = np.full(model.states, (low + high) / 2)
        if (high - low) / 2 <= allowed_error(gain).min() / MARGIN:
            return gain
        # Standing still now and then changes no gain, and lets a periodic chain settle.
        rows, reward = 0.9 * model.rows[pairs], 0.9 * model.reward[pairs]
        for _ in range(SWEEPS):
            values = reward + rows @ values + 0.1 * values
        values -= values.mean()
    return None
