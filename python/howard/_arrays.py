"""QuantEcon's and pymdptoolbox's arrays, as requests. Java checks the numbers in them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from howard._errors import ModelError

type Request = dict[str, Any]


def numbers(name: str, given: Any) -> NDArray[Any]:
    """An array of real numbers, without a copy if it is one."""
    if type(given) is np.ndarray and given.dtype.kind in "biuf" and given.ndim:
        return given
    if np.ma.is_masked(given):
        raise ModelError(f"{name} has masked entries; fill them in, with -inf for the reward of an unavailable action")
    try:
        array = np.asarray(given.toarray() if is_sparse(given) else given)
        array = array.astype(float) if array.dtype == object else array
    except (TypeError, ValueError) as fault:
        raise ModelError(f"{name} must be an array of real numbers, with rows of one length: {fault}") from None
    if array.dtype.kind not in "biuf" or not array.ndim:
        raise ModelError(f"{name} must be an array of real numbers, not {array.dtype} of the shape {array.shape}")
    return array


def vector(name: str, given: Any) -> NDArray[Any]:
    """The same with one axis, also from a row or a column."""
    array = numbers(name, given)
    if array.ndim > 1 and array.size != max(array.shape):
        raise ModelError(f"{name} has the shape {array.shape}, but must have one axis")
    return array if array.ndim == 1 else array.ravel()


def is_sparse(matrix: object) -> bool:
    return hasattr(matrix, "tocsr")


def pairs(states: NDArray[Any], actions: NDArray[Any], rewards: NDArray[Any], matrix: Any) -> Request:
    arrays = {"s_indices": states, "a_indices": actions, "R": rewards}
    if not is_sparse(matrix):
        return {"arrays": arrays | {"Q": numbers("Q", matrix)}}
    if matrix.ndim != 2 or matrix.shape[0] != states.size:
        raise ModelError(f"Q has the shape {matrix.shape}, but needs a row for each of the {states.size} pairs")
    rows = matrix.tocsr()
    used = rows.indptr[-1]  # SciPy may keep room for more.
    entries = {"indptr": rows.indptr, "indices": rows.indices[:used], "data": rows.data[:used]}
    return {"arrays": arrays | entries, "columns": rows.shape[1]}


def by_action(R: Any, Q: Any, P: Any) -> tuple[str, Request]:
    """The operation and the request for a model in which the actions are an axis."""
    if (Q is None) == (P is None):
        raise ModelError("give either Q, of the shape (S, A, S), or P, of the shape (A, S, S)")
    if is_sparse(Q) and Q.ndim == 3:
        states, actions = Q.shape[:2]
        return stacked(
            Q.reshape(states * actions, -1).tocsr(), R, Q.shape, *np.divmod(np.arange(states * actions), actions)
        )
    if is_sparse(Q):
        raise ModelError("a sparse Q has a row for each state-action pair; give it to Mdp.from_pairs")
    if Q is not None:
        return "from_arrays", {"arrays": {"Q": numbers("Q", Q), "R": numbers("R", R)}}
    if not (has_sparse_parts(P) or has_sparse_parts(R)):
        return "from_arrays", {"arrays": {"P": dense("P", P), "R": dense("R", R)}}
    rows, shape = stack("P", P)
    action, state = np.divmod(np.arange(rows.shape[0]), shape[1])
    return stacked(rows, R, shape, state, action)


def has_sparse_parts(given: Any) -> bool:
    return any(map(is_sparse, given)) if is_list(given) else is_sparse(given) and given.ndim == 3


def is_list(given: Any) -> bool:
    return isinstance(given, list | tuple) or (isinstance(given, np.ndarray) and given.dtype == object)


def dense(name: str, given: Any) -> NDArray[Any]:
    """pymdptoolbox also takes an array of objects, each a matrix."""
    return numbers(name, list(given) if is_list(given) else given)


def stack(name: str, matrices: Any) -> tuple[Any, tuple[int, int, int]]:
    """A matrix for each action, one below the other, and their shape as (A, S, S)."""
    from scipy import sparse

    parts = [sparse.csr_array(matrix if is_sparse(matrix) else numbers(name, matrix)) for matrix in matrices]
    states = parts[0].shape[0]
    if any(matrix.shape != (states, states) for matrix in parts):
        raise ModelError(
            f"{name} needs one square matrix for each action, all of one size, not {[m.shape for m in parts]}"
        )
    return sparse.vstack(parts, format="csr"), (len(parts), states, states)


def stacked(
    rows: Any, R: Any, shape: tuple[int, ...], state: NDArray[Any], action: NDArray[Any]
) -> tuple[str, Request]:
    """From a sparse row for every pair. The rewards go by state, by state and action, or by outcome in that shape."""
    states = rows.shape[1]
    actions = rows.shape[0] // max(states, 1)
    if has_sparse_parts(R):
        rewards, given = (R.reshape(-1, R.shape[-1]).tocsr(), R.shape) if is_sparse(R) else stack("R", R)
    else:
        rewards = dense("R", R)
        given = rewards.shape
    if given in ((states,), (states, actions)):
        return "from_arrays", pairs(state, action, rewards[state] if len(given) == 1 else rewards[state, action], rows)
    if given != shape:
        raise ModelError(
            f"R has the shape {given}, but must be (S,), (S, A) or {shape}; S is {states} and A is {actions}"
        )
    used = rows.indptr[-1]
    row_of_entry = np.repeat(np.arange(state.size), np.diff(rows.indptr))
    payout = rewards.reshape(rows.shape)[row_of_entry, rows.indices[:used]]
    return "assemble", {
        "states": states,
        "actions": actions,
        "state": state,
        "action": action,
        "reward": np.zeros(state.size),
        "row": np.arange(state.size),
        "start": rows.indptr,
        "next": rows.indices[:used],
        "probability": rows.data[:used],
        "payout": np.asarray(payout).ravel(),
        "ends": np.zeros(used, bool),
        "exits": np.zeros(0, int),
    }
