"""The keywords of solving, and policies, as dev.howard.bridge.Solving takes them."""

import os
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from howard import _arrays
from howard._errors import ModelError
from howard._mdp import Mdp, Path, absolute, is_collection, known_keywords

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

    from howard._solution import Solution

type Policy = Solution | ArrayLike | Mapping[Any, Any] | Callable[[Any], Any] | Path
"""A solution; an array of action numbers, or of probabilities by state and action; a dict or a function that gives each
state an action or {action: probability}; "uniform"; "always:ACTION"; or a file."""

type Values = ArrayLike | Mapping[Any, float] | Callable[[Any], float]


class Options(TypedDict, total=False):
    """The command line's options."""

    discount: float | Decimal | Fraction
    criterion: Literal["discounted", "total", "reach", "average"]
    horizon: int
    target: Any
    """A state, a label, or an expression such as "stock < 5"."""
    avoid: Any
    minimize: bool
    temperature: float
    """Choose softly: each action in proportion to exp(q / temperature)."""
    nature: Literal["worst", "best"]
    """Who picks probabilities within their intervals."""
    confidence: float
    """Solve for the worst case that the model's counts allow at this level."""
    subject_to: str | Iterable[str]
    """Limits on named rewards from the start, such as "spend<=450"."""
    start: Any
    """A state, a label, a list of states, or probabilities as a dict or an array."""
    method: Literal["auto", "policy", "modified", "value", "async"]
    evaluation: Literal["auto", "sweep", "in-place", "krylov", "direct"]
    sweeps: int
    order: Iterable[Any]
    values: Values
    final_values: Values
    warm_start: Solution
    tolerance: float
    threads: int
    max_rounds: int
    time_limit: float | timedelta
    """In seconds."""


def request_for(mdp: Mdp, options: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(mdp, Mdp):
        raise TypeError(f"the model must be a howard.Mdp, not {type(mdp).__name__}; see Mdp.from_pairs and Mdp.read")
    request = known_keywords(options, Options)
    if "warm_start" in request and "values" in request:
        raise ModelError("warm_start has values of its own; leave out one of warm_start and values")
    for name in request.keys() & TRANSLATIONS.keys():
        request |= TRANSLATIONS[name](mdp, name, request.pop(name))
    request["model"] = mdp._live()
    return request


def label(mdp: Mdp, name: str, given: Any) -> dict[str, Any]:
    if is_collection(given):
        raise ModelError(f"{name} is one state or a label; name several with mdp.with_label(name, states)")
    is_label = isinstance(given, str) and mdp._states.find(given) is None
    return {name: given if is_label else mdp._states.name(mdp.index(given))}


def start(mdp: Mdp, name: str, given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping) or (is_by_label(given) and given.dtype.kind == "f"):
        table, chances = dict(given.items()), np.zeros(len(mdp.states))
        chances[mdp._states.numbers(table)] = _arrays.vector(name, list(table.values()))
        return {"chances": chances}
    if isinstance(given, np.ndarray) and given.dtype.kind == "f":
        return {"chances": given.copy()}
    if isinstance(given, str) and mdp._states.find(given) is None:
        return {name: given}
    numbers = mdp._states.numbers(given if is_collection(given) else [given])
    if np.unique(numbers).size < numbers.size:
        raise ModelError(f"{name} lists a state more than once; give probabilities as a dict or an array of floats")
    return {name: numbers}


def values(mdp: Mdp, name: str, given: Any) -> dict[str, Any]:
    if is_by_label(given):
        table = dict(given.items())
        mdp._states.numbers(table)
        if missing := [state for state in mdp.states if state not in table]:
            raise ModelError(f"{name} has no number for the state {missing[0]!r}; give one for each")
        given = table.__getitem__
    return {name: _arrays.vector(name, list(map(given, mdp.states)) if callable(given) else given).copy()}


def seconds(_: Mdp, name: str, given: Any) -> dict[str, Any]:
    return {name: given.total_seconds() if isinstance(given, timedelta) else given}


def warm_start(mdp: Mdp, name: str, given: Any) -> dict[str, Any]:
    if not hasattr(given, "_as_start"):
        raise ModelError(f"{name} takes a solution; give numbers as values=")
    found: dict[str, Any] = given._as_start(mdp)
    return found


TRANSLATIONS: dict[str, Callable[[Mdp, str, Any], dict[str, Any]]] = {
    "target": label,
    "avoid": label,
    "subject_to": lambda _, name, given: {name: [given] if isinstance(given, str) else list(given)},
    "start": start,
    "order": lambda mdp, name, given: {name: mdp._states.numbers(given)},
    "values": values,
    "final_values": values,
    "time_limit": seconds,
    "warm_start": warm_start,
}


def is_by_label(given: object) -> bool:
    """A dict, or a Series of pandas, whose index says which state is which."""
    return isinstance(given, Mapping) or (hasattr(given, "items") and getattr(given, "ndim", 0) == 1)


def policy_for(mdp: Mdp, policy: Any) -> dict[str, Any]:
    """Uniform, a file, or the shares as a sparse matrix of states by actions."""
    if hasattr(policy, "_as_policy"):
        found: dict[str, Any] = policy._as_policy(mdp)
        return found
    if isinstance(policy, str) and policy.startswith("always:"):
        action = mdp._actions.named(policy.removeprefix("always:"))
        return by_label(mdp, dict.fromkeys(acting(mdp), action))
    if isinstance(policy, str | os.PathLike):
        return {"uniform": True} if policy == "uniform" else {"path": absolute(policy)}
    if is_by_label(policy):
        return by_label(mdp, dict(policy.items()))
    if callable(policy):
        return by_label(mdp, {state: policy(state) for state in acting(mdp)})
    if hasattr(policy, "columns"):
        raise ModelError('give a frame as a dict from states to actions: dict(zip(frame["state"], frame["action"]))')
    return by_number(mdp, _arrays.numbers("the policy", policy))


def acting(mdp: Mdp) -> list[Any]:
    return mdp._states.at(np.unique(mdp.pairs.state))


def by_label(mdp: Mdp, policy: Mapping[Any, Any]) -> dict[str, Any]:
    entries = [
        (mdp.index(state), mdp._actions.number(action), share)
        for state, taken in policy.items()
        if taken is not None
        for action, share in (taken.items() if isinstance(taken, Mapping) else [(taken, 1)])
    ]
    entries.sort(key=lambda entry: entry[0])
    state, action, share = zip(*entries, strict=True) if entries else ((), (), ())
    return sparse_shares(mdp, np.array(state, int), np.array(action, int), _arrays.vector("the shares", share))


def by_number(mdp: Mdp, policy: NDArray[Any]) -> dict[str, Any]:
    states, actions = len(mdp.states), len(mdp.actions)
    if policy.shape == (states, actions):
        state, action = np.nonzero(policy)
        return sparse_shares(mdp, state, action, policy[state, action])
    if policy.shape != (states,):
        raise ModelError(
            f"the policy has the shape {policy.shape}, but must be ({states},), with the number of each state's"
            f" action, or ({states}, {actions}), with probabilities"
        )
    if (wrong := np.flatnonzero((policy < -1) | (policy >= actions) | (policy != np.rint(policy)))).size:
        raise ModelError(
            f"the policy gives state {mdp.states[wrong[0]]!r} the action number {policy[wrong[0]]};"
            f" the numbers are the places in mdp.actions, from 0 to {actions - 1}"
        )
    state = np.flatnonzero(policy >= 0)
    return sparse_shares(mdp, state, policy[state], np.ones(state.size))


def sparse_shares(mdp: Mdp, state: NDArray[Any], action: NDArray[Any], share: NDArray[Any]) -> dict[str, Any]:
    return {"start": np.searchsorted(state, np.arange(len(mdp.states) + 1)), "action": action, "share": share}
