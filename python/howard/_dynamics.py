"""Dynamics that are Python's objects, as the arrays of dev.howard.bridge.FlatModel."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from howard._errors import ModelError
from howard._labels import Labels

type Outcome = tuple[float, Any, float] | tuple[float, Any, float, bool]
"""A probability, the next state and a reward, and maybe whether the process ends there."""

type Dynamics = Callable[[Any], Mapping[Any, Iterable[Outcome]] | None]
"""By action, the outcomes in a state. A state without actions is terminal."""

FORM = "{action: [(probability, next_state, reward), ...]}"


class Exploration:
    """Numbers the states breadth first, and notes their transitions."""

    def __init__(self, first: Iterable[Hashable], dynamics: Dynamics, max_states: int) -> None:
        self._max_states = max_states
        self._queue: list[Hashable] = []
        self._states: dict[Hashable, int] = {}
        self._actions: dict[Hashable, int] = {}
        self._whole = {name: array("i") for name in ("state", "action", "next", "ends", "exits")}
        self._real = {name: array("d") for name in ("probability", "payout")}
        self._start = array("q", [0])
        self.first = np.fromiter(map(self._number, first), np.int32)
        for number, state in enumerate(self._queue):  # It grows meanwhile.
            self._describe(number, state, dynamics(state))

    def flat(self) -> tuple[dict[str, Any], Labels, Labels]:
        flat = {name: np.asarray(column) for name, column in (self._whole | self._real).items()}
        states = in_order(self._queue, "state", [flat["state"], flat["next"], flat["exits"], self.first])
        actions = in_order(list(self._actions), "action", [flat["action"]])
        pairs = len(flat["state"])
        rest = {"start": np.asarray(self._start), "row": np.arange(pairs), "reward": np.zeros(pairs)}
        return flat | rest | {"states": states.for_java(), "actions": actions.for_java()}, states, actions

    def _describe(self, number: int, state: Hashable, choices: object) -> None:
        if not isinstance(choices, Mapping | None):
            raise ModelError(f"state {state!r}: its actions must come as {FORM}, not as {type(choices).__name__}")
        if not choices:
            self._whole["exits"].append(number)
        for action, outcomes in (choices or {}).items():
            self._whole["state"].append(number)
            self._whole["action"].append(self._actions.setdefault(action, len(self._actions)))
            for outcome in outcomes if isinstance(outcomes, Iterable) else [outcomes]:
                try:
                    self._add(*outcome)
                except TypeError, OverflowError:
                    raise ModelError(
                        f"state {state!r}, action {action!r}: {outcome!r} is no outcome. Give {FORM}, with a fourth"
                        " item that is True where the process ends, and with states that can be the keys of a dict"
                    ) from None
            self._start.append(len(self._whole["next"]))

    def _add(self, probability: float, next_state: Hashable, reward: float, ends: bool = False) -> None:
        self._real["probability"].append(probability)
        self._real["payout"].append(reward)
        self._whole["ends"].append(bool(ends))
        # What cannot happen finds no state.
        nowhere = probability == 0 or (ends and next_state is None)
        self._whole["next"].append(-1 if nowhere else self._number(next_state))

    def _number(self, state: Hashable) -> int:
        number = self._states.setdefault(state, len(self._queue))
        if number == len(self._queue):
            if number >= self._max_states:
                raise ModelError(
                    f"{state!r} is a state beyond the first {self._max_states:,}; bound the model, or raise max_states"
                )
            self._queue.append(state)
        return number


def in_order(items: Sequence[Any], kind: str, uses: list[Any]) -> Labels:
    """If the items are 0, 1, 2 and so on in any order, each becomes its own number, here and in their uses."""
    if not all(
        isinstance(item, int | np.integer) and type(item) is not bool and 0 <= item < len(items) for item in items
    ):
        return Labels.of(kind, items)
    numbers = np.array([*items, -1], np.int32)
    for used in uses:
        used[:] = numbers[used]
    return Labels.numbered(kind, len(items))


def of_environment(env: Any) -> tuple[dict[str, Any], Labels, Labels]:
    """From Gymnasium's table P, with objects or lists at both levels."""
    inner = getattr(env, "unwrapped", env)
    if not hasattr(inner, "P"):
        raise ModelError(f"{env} has no table P of its transitions, as FrozenLake and Taxi have; use Mdp.explore")
    table = as_mapping(inner.P)

    def dynamics(state: Hashable) -> Mapping[Any, Any]:
        if state not in table:
            raise ModelError(
                f"P leads to the state {state!r}, but has no entry for it; add one, empty if it is terminal"
            )
        return as_mapping(table[state])

    ends = {step[1] for row in table.values() for steps in as_mapping(row).values() for step in steps if step[-1]}
    exploration = Exploration(
        table, lambda state: {} if state in ends and state not in table else dynamics(state), 2**31
    )
    flat, states, actions = exploration.flat()
    chances = getattr(inner, "initial_state_distrib", None)
    return flat | ({} if chances is None else {"chances": np.asarray(chances, float).ravel()}), states, actions


def as_mapping(table: Any) -> Mapping[Any, Any]:
    return table if isinstance(table, Mapping) else dict(enumerate(table))
