"""Models."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from howard import _arrays, _dynamics
from howard._calls import Handle, Reply, call, register
from howard._dynamics import Dynamics
from howard._errors import ModelError, in_keywords
from howard._frames import Frame
from howard._labels import Labels

type Path = str | os.PathLike[str]

PICKLE_FORMAT = 1
MAX_QUICK_PAIRS = 2000
MAX_QUICK_ENTRIES = 100_000


class Building(TypedDict, total=False):
    """The keywords of every way to make a model."""

    minimize: bool
    """The rewards are costs."""
    normalize: bool
    """Scale the probabilities of every choice to sum to 1."""


class Exits(Building, total=False):
    terminal: Any
    """A state that ends the process, or a list of them."""
    infer_terminal: bool
    """Every state without actions ends the process."""


class LogReading(TypedDict, total=False):
    minimize: bool
    terminal: Any
    infer_terminal: bool
    sheet: str
    encoding: str


class Rewards(Exits, total=False):
    rewards: Path
    """What to optimise: a column or a reward structure; or a table of rewards by state and action."""
    named_rewards: str | Iterable[str]
    """More columns or reward structures to keep, for `subject_to` and `with_rewards`."""


class Reading(Rewards, total=False):
    sheet: str
    encoding: str
    fully_observed: bool
    property: str
    """What to ask of a PRISM or JANI model: a property's name, or its text. `solve` then needs no objective."""
    properties: Path
    """The file that has it."""
    max_states: int


class Pairs(NamedTuple):
    """The state-action pairs: their places in `states` and `actions`, and their expected rewards."""

    state: NDArray[np.int32]
    action: NDArray[np.int32]
    reward: NDArray[np.float64]


@dataclass(frozen=True)
class Structure:
    """What `howard check` says of a model."""

    transitions: int
    labels: list[str]
    terminal: list[Any]
    unreachable: list[Any]
    components: int
    largest_component: int


class Mdp:
    """A finite Markov decision process. It is valid, never changes, and keeps none of the arrays it was made from."""

    def __init__(self) -> None:
        raise TypeError("make a model with Mdp.from_pairs, from_arrays, from_table, from_gymnasium, read or explore")

    @classmethod
    def from_pairs(
        cls, s_indices: ArrayLike, a_indices: ArrayLike, R: ArrayLike, Q: Any, **options: Unpack[Exits]
    ) -> Mdp:
        """From QuantEcon's state-action pairs, in any order. Q has a row for each, and is dense or sparse."""
        states, actions = _arrays.vector("s_indices", s_indices), _arrays.vector("a_indices", a_indices)
        request = _arrays.pairs(states, actions, _arrays.vector("R", R), Q)
        mdp = build("from_arrays", request | checked(options, Exits), quick=is_small(request))
        if mdp.pair_count != states.size or (states[1:] < states[:-1]).any():
            mdp._given = states.astype(np.int32), actions.astype(np.int32)
        return mdp

    @classmethod
    def from_arrays(cls, *, R: Any, Q: Any = None, P: Any = None, **options: Unpack[Exits]) -> Mdp:
        """From QuantEcon's Q, of the shape (S, A, S), or pymdptoolbox's P: (A, S, S), or a matrix for each action.

        R has the shape (S, A), (S,) or that of the probabilities. A reward of -inf removes its action.
        """
        op, request = _arrays.by_action(R, Q, P)
        mdp = build(op, request | checked(options, Exits), quick=is_small(request))
        mdp._is_dense = True
        return mdp

    @classmethod
    def from_table(cls, frame: Any, **options: Unpack[Rewards]) -> Mdp:
        """From a frame of pandas or polars, or a dict of columns: state, action, next_state, probability and reward.

        It may have a duration, a rate, a discount, a step or an interval too.
        Any other column of finite numbers is kept as named rewards.
        """
        table = Frame(frame)
        reply = call(
            "from_table", table.request | {"finite": table.finite()} | checked(options, Rewards), handle := Handle()
        )
        return made(handle, reply, *table.labels(reply))

    @classmethod
    def from_gymnasium(cls, env: Any, **options: Unpack[Building]) -> Mdp:
        """From an environment that has its table in P. Its initial_state_distrib is the start."""
        request, states, actions = _dynamics.of_environment(env)
        return build("assemble", request | checked(options, Building), (states, actions))

    @classmethod
    def read(cls, path: Path, *, set: Mapping[str, object] | None = None, **options: Unpack[Reading]) -> Mdp:
        """From any file that the command line reads, or "example:NAME". `set` has its constants or parameters."""
        settings = [
            {"name": name, "value": str(value).lower() if isinstance(value, bool) else str(value)}
            for name, value in (set or {}).items()
        ]
        source = os.fspath(path)
        source = source if source.startswith("example:") else absolute(source)
        return build("read", {"path": source, "settings": settings} | checked(options, Reading))

    @classmethod
    def explore(
        cls, start: Any, function: Dynamics, *, max_states: int = 5_000_000, **options: Unpack[Building]
    ) -> Mdp:
        """The model of all states that can be reached from one, or from each in a list.

        The function gives a state's actions as {action: [(probability, next_state, reward), ...]}, and none if
        it is terminal. An outcome with a fourth item that is True ends the process.
        """
        exploration = _dynamics.Exploration(start if isinstance(start, list) else [start], function, max_states)
        request, states, actions = exploration.flat()
        shares = np.bincount(exploration.first, minlength=len(states))
        return build("assemble", request | {"shares": shares} | checked(options, Building), (states, actions))

    _states: Labels
    _actions: Labels
    _handle: Handle | None
    _flat: Reply | None = None
    """What builds it again in another JVM. It is fetched only before a fork, or comes with a pickle."""
    _given: tuple[NDArray[np.int32], NDArray[np.int32]] | None = None
    """The pairs as from_pairs got them, unless they are the model's own."""
    _is_dense = False

    pair_count: int
    has_costs: bool
    notes: list[str]
    """All that was assumed, changed or left out when it was read."""

    @property
    def states(self) -> Sequence[Any]:
        """In the order of every array by state."""
        return self._states.items

    @property
    def actions(self) -> Sequence[Any]:
        """Those of all states together, in the order of their numbers."""
        return self._actions.items

    @cached_property
    def pairs(self) -> Pairs:
        """In the order that from_pairs was given, or else state by state. Actions that were removed are left out."""
        return Pairs(*(self._as_given(np.asarray(column)) for column in self._own_pairs))

    def index(self, state: Hashable) -> int:
        """The place of a state in the arrays."""
        return self._states.number(state)

    def with_rewards(self, rewards: ArrayLike | str | Callable[[Any, Any], float]) -> Mdp:
        """The model with other rewards, which shares this one's transitions unless a reward of -inf removes an action.

        They come as R did, as an array of the shape (S, A), in the order of `pairs`, from a function of a state and an
        action, or by name: named rewards, "steps", or a label.
        """
        request = {"model": self._live(), **self._placed(rewards)}
        mdp = build("with_rewards", request, self._naming, quick=self.pair_count <= MAX_QUICK_PAIRS)
        mdp._is_dense = self._is_dense
        mdp._given = self._given or (None if mdp.pair_count == self.pair_count else self.pairs[:2])
        return mdp

    def with_named_rewards(self, name: str, rewards: ArrayLike | Callable[[Any, Any], float]) -> Mdp:
        """The model with further rewards under a name, for `subject_to`. They come as for `with_rewards`."""
        mdp = build("with_named_rewards", {"model": self._live(), "name": name, **self._placed(rewards)}, self._naming)
        mdp._is_dense, mdp._given = self._is_dense, self._given
        return mdp

    def with_label(self, name: str, states: Iterable[Any]) -> Mdp:
        """The model with a name for some states, to be a `target`, a `start` or something to `avoid`."""
        request = {"model": self._live(), "name": name, "states": self._states.numbers(states)}
        mdp = build("with_label", request, self._naming)
        mdp._is_dense, mdp._given = self._is_dense, self._given
        return mdp

    def check(self) -> Structure:
        found = call("structure", {"model": self._live()})
        found.update({name: self._states.at(found[name]) for name in ("terminal", "unreachable")})
        return Structure(**found)

    def write(self, path: Path) -> list[str]:
        """Saves it in the format that the name ends in, and returns what that format cannot keep."""
        return list(map(in_keywords, call("write", {"model": self._live(), "path": absolute(path)})["notes"]))

    def __repr__(self) -> str:
        size = f"<howard.Mdp: {len(self.states):,} states, {self.pair_count:,} state-action pairs>"
        return "\n".join([size, *(f"note: {note}" for note in self.notes)])

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "flat": self._flat or self._flatten(),
            "states": self._states.items,
            "actions": self._actions.items,
            "given": self._given,
            "dense": self._is_dense,
        }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        require_format(saved)
        self._handle, self._flat, self._given, self._is_dense = None, saved["flat"], saved["given"], saved["dense"]
        flat = saved["flat"]
        self._states = Labels.restored("state", saved["states"], flat["states"])
        self._actions = Labels.restored("action", saved["actions"], flat["actions"])
        self.pair_count, self.has_costs = len(flat["state"]), flat["minimize"]
        self.notes = list(map(in_keywords, flat["notes"]))

    @property
    def _naming(self) -> tuple[Labels, Labels]:
        return self._states, self._actions

    @cached_property
    def _own_pairs(self) -> Pairs:
        """In Java's order."""
        return Pairs(**call("pairs", {"model": self._live()}))

    def _as_given(self, by_pair: NDArray[Any]) -> NDArray[Any]:
        """An array in Java's order of pairs, in that of `pairs`."""
        if self._given is None:
            return by_pair
        own, given = (
            state * np.int64(len(self.actions)) + action for state, action in (self._own_pairs[:2], self._given)
        )
        _, places, given_places = np.intersect1d(own, given, return_indices=True)
        ordered = by_pair[places[np.argsort(given_places)]]
        ordered.flags.writeable = False
        return ordered

    def _placed(self, rewards: Any) -> dict[str, Any]:
        """Rewards for Java: in its order of pairs, or else with the state and the action of each."""
        if isinstance(rewards, str):
            return {"rewards": rewards}
        if callable(rewards):
            own = self._own_pairs
            by_pair = map(rewards, self._states.at(own.state), self._actions.at(own.action), strict=True)
            return {"rewards": _arrays.vector("rewards", list(by_pair))}
        array = _arrays.numbers("rewards", rewards)
        shape = (states := len(self.states)), len(self.actions)
        if array.shape == shape:
            state, action = np.indices(shape, np.int32)
        elif self._is_dense and array.shape == (states,):
            if states == self.pair_count and np.unique(self._own_pairs.state).size < states:
                raise ModelError(f"{states} rewards could go by state or by pair; give them in the shape {shape}")
            return {"rewards": array[self._own_pairs.state]}
        elif self._given and array.shape == self._given[0].shape:
            state, action = self._given
        elif array.shape != (self.pair_count,):
            raise ModelError(
                f"the rewards have the shape {array.shape}, but must be {shape}, or ({self.pair_count},) with one for"
                " each pair"
            )
        elif self._given:
            state, action, _ = self.pairs
        else:
            return {"rewards": array}
        return {"rewards": array, "state": state, "action": action}

    def _live(self) -> Handle:
        flat, handle = self._flat, self._handle
        if handle is None or not handle.is_live:
            if flat is None:
                raise MemoryError("there was too little memory to hand this model to a forked process")
            call("assemble", flat, handle := Handle())
            self._handle, self._flat = handle, None
            register(self, handle)
        return handle

    def _flatten(self) -> Reply:
        return call("flatten", {"model": self._live()})

    def _prepare_for_fork(self) -> None:
        self._flat = self._flat or self._flatten()


def build(op: str, request: dict[str, Any], labels: tuple[Labels, Labels] | None = None, *, quick: bool = False) -> Mdp:
    reply = call(op, request, handle := Handle(), quick=quick)
    return made(handle, reply, *labels or labels_of(reply))


def labels_of(reply: Reply) -> tuple[Labels, Labels]:
    return Labels.read("state", reply["states"]), Labels.read("action", reply["actions"])


def made(handle: Handle, reply: Reply, states: Labels, actions: Labels) -> Mdp:
    mdp = object.__new__(Mdp)
    mdp._handle, mdp._states, mdp._actions = handle, states, actions
    mdp.pair_count, mdp.has_costs, mdp.notes = reply["pairs"], reply["costs"], list(map(in_keywords, reply["notes"]))
    register(mdp, handle)
    return mdp


def is_small(request: dict[str, Any]) -> bool:
    return "arrays" in request and all(array.size <= MAX_QUICK_ENTRIES for array in request["arrays"].values())


def checked(options: Mapping[str, Any], known: type) -> dict[str, Any]:
    """The keywords of reading, as Java takes them."""
    given = known_keywords(options, known) if options else {}
    if "terminal" in given:
        exits = given["terminal"]
        given["terminal"] = [name_of(state) for state in (exits if is_collection(exits) else [exits])]
    if "named_rewards" in given:
        names = given["named_rewards"]
        given["named_rewards"] = [names] if isinstance(names, str) else list(names)
    if "properties" in given:
        given["properties"] = absolute(given["properties"])
    if "rewards" in given and os.path.isfile(given["rewards"]):
        given["rewards"] = absolute(given["rewards"])
    return given


def known_keywords(options: Mapping[str, Any], known: Any) -> dict[str, Any]:
    """Those that are not None, if a TypedDict has them all."""
    if not options.keys() <= known.__optional_keys__:
        unknown = min(options.keys() - known.__optional_keys__)
        raise TypeError(f"there is no keyword {unknown!r} here; there are {', '.join(sorted(known.__optional_keys__))}")
    return {name: value for name, value in options.items() if value is not None}


def is_collection(given: object) -> bool:
    """Whether it is several states. A tuple may be one."""
    return isinstance(given, Iterable) and not isinstance(given, str | bytes | tuple | frozenset)


def name_of(state: object) -> str:
    """What a reader of tables calls a state. One of several columns is a tuple."""
    return f"({','.join(map(str, state))})" if isinstance(state, tuple) else str(state)


def absolute(path: Path) -> str:
    """Java keeps the folder that it started in."""
    return os.path.join(os.getcwd(), os.path.expanduser(path))


def require_format(saved: dict[str, Any]) -> None:
    if saved["format"] > PICKLE_FORMAT:
        raise ModelError("this was pickled by a later howard; upgrade to open it")
