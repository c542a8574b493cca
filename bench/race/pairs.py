"""A model as state-action pairs: the form that howard, QuantEcon and the references all read."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]


@dataclass(frozen=True)
class Model:
    """One row for each pair, in the order of their states."""

    state: Array
    action: Array
    reward: Array
    rows: sparse.csr_array
    discount: float

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as file:
            state = file["s_indices"]
            shape = (state.size, int(state[-1]) + 1)
            rows = sparse.csr_array((file["data"], file["indices"], file["indptr"]), shape)
            return cls(state, file["a_indices"], file["R"], rows, float(file["discount"]))

    def save(self, path: Path, discount: float) -> None:
        partial = path.with_suffix(".partial.npz")
        np.savez(
            partial,
            s_indices=self.state.astype(np.int32),
            a_indices=self.action.astype(np.int32),
            R=self.reward.astype(float),
            indptr=self.rows.indptr.astype(np.int32 if self.rows.nnz < 2**31 else np.int64),
            indices=self.rows.indices.astype(np.int32),
            data=self.rows.data,
            discount=discount,
        )
        partial.replace(path)

    @property
    def states(self) -> int:
        return int(self.rows.shape[1])

    @cached_property
    def first_pair(self) -> Array:
        return np.searchsorted(self.state, np.arange(self.states))

    def backup(self, values: Array, discount: float) -> tuple[Array, Array]:
        """The best one-step value of each state, and a pair that attains it."""
        q = self.reward + discount * (self.rows @ values)
        best = np.maximum.reduceat(q, self.first_pair)
        attains = np.where(q == best[self.state], np.arange(q.size), q.size)
        return best, np.minimum.reduceat(attains, self.first_pair)

    def renumbered(self, number: Array) -> Self:
        """The same process, with a new number for each state."""
        order = np.argsort(number[self.state], kind="stable")
        old = self.rows[order]
        rows = sparse.csr_array((old.data, number[old.indices], old.indptr), old.shape)
        rows.sort_indices()
        state, action, reward = number[self.state[order]], self.action[order], self.reward[order]
        return replace(self, state=state, action=action, reward=reward, rows=rows)


def pack(state: Array, action: Array, reward: Array, successor: Array, probability: Array, discount: float) -> Model:
    """`successor` is (pairs, width), and `probability` broadcasts to that."""
    pairs, width = successor.shape
    data = np.broadcast_to(probability, successor.shape).astype(float).ravel()
    rows = sparse.csr_array((data, successor.ravel(), np.arange(pairs + 1) * width), (pairs, state.max() + 1))
    rows.sum_duplicates()
    rows.eliminate_zeros()
    return Model(state, action, reward, rows, discount)
