"""A policy with its values and proven bounds, and what follows from it."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from howard import _keywords
from howard._calls import Handle, Reply, call, register
from howard._errors import COMPLETE, ModelError, in_keywords, warn
from howard._findings import Findings
from howard._mdp import PICKLE_FORMAT, Mdp, Path, absolute, require_format

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

type Floats = NDArray[np.float64]

ARRAYS = ("value", "lower", "upper", "action")
LASTING = (
    "discount",
    "criterion",
    "nature",
    "confidence",
    "horizon",
    "target",
    "avoid",
    "minimize",
    "temperature",
    "subject_to",
    "final_values",
    "start",
    "chances",
    "tolerance",
    "threads",
)
"""The keywords that say what was solved, and not how the run began or ended."""


class Estimate(NamedTuple):
    """A computed number, and proven bounds on the true one."""

    value: float
    lower: float
    upper: float


class Constraint(NamedTuple):
    """How a policy stands against a limit."""

    name: str
    relation: str
    limit: float
    value: float
    lower: float
    upper: float
    price: float
    """How much better the optimum gets for each unit by which the limit is loosened; NaN unless one was found."""


class Cause(NamedTuple):
    """A state-action pair, how often it was observed, and its share of a range."""

    state: Any
    action: Any
    observed: int
    share: float


class Range(NamedTuple):
    """An approximate 95% range for a policy's value, and the pairs that leave most of it open."""

    lower: float
    upper: float
    causes: list[Cause]


class Round(NamedTuple):
    """One improvement, and the evaluation before it."""

    changed: int
    sweeps: int
    residual: float
    bound: float


class Solution:
    """A policy with its values. The arrays go by `mdp.states`, and cannot be changed.

    After a solve, both the optimum and what the policy earns lie between `lower` and `upper`, whatever the status.
    """

    mdp: Mdp
    status: str
    """optimal, evaluated or improved; or else round_limit, time_limit or precision_limit."""
    value: Floats
    lower: Floats
    upper: Floats
    action: NDArray[np.int32]
    """The place of each state's action in `mdp.actions`; -1 if the state is terminal, or the policy mixes."""

    def __init__(self, mdp: Mdp, reply: Reply, op: str, request: dict[str, Any], handle: Handle | None = None) -> None:
        self.mdp, self.status = mdp, reply["status"]
        self.value, self.lower, self.upper, self.action = (
            reply["value"],
            reply["lower"],
            reply["upper"],
            reply["action"],
        )
        self._share: Floats | None = reply.get("share")  # In Java's order of pairs.
        self._known_summary: dict[str, Any] | None = reply.get("summary")
        self._op = op
        self._keywords = {name: request[name] for name in request.keys() & LASTING}
        self._handle = handle
        self._is_original = handle is not None
        if handle:
            register(self, handle)

    @property
    def criterion(self) -> str:
        return str(self._summary["criterion"])

    @property
    def start(self) -> Estimate:
        """The value from the start: the one that was given, or the model's own, or else the mean over all states."""
        found = self._summary["start"]
        return Estimate(*(np.nan if found[name] is None else float(found[name]) for name in Estimate._fields))

    @property
    def holds(self) -> bool | None:
        """Whether the threshold of the model's property is met. None if it has none, or the bounds do not decide it."""
        found: bool | None = self._summary["start"].get("holds")
        return found

    @property
    def range(self) -> Range | None:
        """What the counts of a fitted model leave open of `start`. None if the model has no counts."""
        if (found := self._summary["start"].get("range")) is None:
            return None
        states, actions = self.mdp._naming
        causes = [
            Cause(states.named(each["state"]), actions.named(each["action"]), each["count"], each["share"])
            for each in found["causes"]
        ]
        return Range(float(found["lower"]), float(found["upper"]), causes)

    @property
    def constraints(self) -> list[Constraint]:
        """One for each limit of `subject_to`."""
        return [
            Constraint(
                found["name"],
                found["relation"],
                *(np.nan if found[name] is None else float(found[name]) for name in Constraint._fields[2:]),
            )
            for found in self._summary.get("constraints", [])
        ]

    @property
    def rounds(self) -> list[Round]:
        return [
            Round(r["changed"], r["sweeps"], float(r["residual"]), float(r["bound"])) for r in self._summary["rounds"]
        ]

    @property
    def notes(self) -> list[str]:
        """All that was assumed, changed or left out."""
        return list(map(in_keywords, self._summary["notes"]))

    @property
    def policy(self) -> dict[Any, Any]:
        """By state, its action: None if it is terminal, and {action: probability} where the policy mixes."""
        policy = dict(zip(self.mdp.states, self.mdp._actions.at(self.action), strict=True))
        if self._share is not None:
            pairs = self.mdp._own_pairs
            for pair in np.flatnonzero((self._share > 0) & (self.action[pairs.state] < 0)):
                state = self.mdp.states[pairs.state[pair]]
                policy[state] = (policy[state] or {}) | {self.mdp.actions[pairs.action[pair]]: float(self._share[pair])}
        return policy

    @cached_property
    def probabilities(self) -> Floats:
        """By state and action, the probability with which the policy takes it."""
        if self._share is None:
            chosen: Floats = (self.action[:, None] == np.arange(len(self.mdp.actions))).astype(np.float64)
        else:
            chosen = self._by_action(self._share)
        chosen.flags.writeable = False
        return chosen

    @cached_property
    def pair_q(self) -> Floats:
        """In the order of `mdp.pairs`, what it is worth to take an action once, and the policy's after that."""
        q: Floats = self.mdp._as_given(self._ask("q")["q"])
        return q

    @cached_property
    def q(self) -> Floats:
        """The same, by state and action. An action that a state lacks is worth -inf, or inf when minimising."""
        q = np.full((len(self.mdp.states), len(self.mdp.actions)), np.inf if self._summary["minimize"] else -np.inf)
        q[self.mdp.pairs[:2]] = self.pair_q
        q.flags.writeable = False
        return q

    @cached_property
    def bias(self) -> Floats:
        """Under the average criterion, how much more than its gain the policy earns from each state, over all time."""
        bias: Floats = self._ask("bias")["bias"]
        return bias

    @cached_property
    def bias_bounds(self) -> tuple[Floats, Floats]:
        """Proven lower and upper bounds on `bias`."""
        found = self._ask("bias", bounds=True)
        return found["lower"], found["upper"]

    def chain(self) -> csr_array[np.float64]:
        """The policy's transition matrix. Where the process is over it stays, and an ending is left out."""
        from scipy.sparse import csr_array

        entries, states = self._ask("chain"), len(self.mdp.states)
        return csr_array((entries["chance"], (entries["from"], entries["to"])), (states, states))

    def long_run(self, start: Any = None) -> Floats:
        """The share of all time that is spent in each state: with one recurrent class, the stationary distribution."""
        return self._by_state("long_run", start)

    def visits(self, start: Any = None) -> Floats:
        """The expected number of steps in each state, weighed as rewards are: discounted, and within the horizon."""
        return self._by_state("visits", start)

    def plan(self) -> NDArray[Any]:
        """With a horizon, the optimal action by step and state. Row 0 is the first move.

        With a temperature, it has the probabilities by step, state and action.
        """
        if self._op != "solve":
            raise ModelError("only a solve has a plan; a policy that is evaluated is the same at each step")
        reply = call("plan", self._keywords | {"model": self.mdp._live()})
        if "shares" in reply:
            return self._by_action(reply["shares"].reshape(-1, self.mdp.pair_count))
        plan: NDArray[np.int32] = reply["plan"]
        return plan.reshape(-1, len(self.mdp.states))

    def explain(self, states: Iterable[Any] = ()) -> Findings:
        """What each action is worth and gives up, in all states. For a list of states, also its likeliest outcomes."""
        return Findings(self._ask("explain", states=self.mdp._states.numbers(states)), [self.mdp._naming])

    def to_frame(self) -> pd.DataFrame:
        """A row for each state: state, action, value, lower and upper."""
        import pandas as pd

        actions = list(self.policy.values())
        # With a gap among them, pandas would make floats of whole numbers.
        action = pd.Series(actions, dtype=object if any(taken is None for taken in actions) else None)
        numbers = {"value": self.value, "lower": self.lower, "upper": self.upper}
        return pd.DataFrame({"state": list(self.mdp.states), "action": action, **numbers})

    def report(self, path: Path, title: str = "howard") -> None:
        """Writes a page with charts and tables, which works offline."""
        replay = self.status == "optimal"
        call("report", {"solution": self._proven(), "path": absolute(path), "title": title, "replay": replay})

    def save(self, path: Path) -> None:
        """Writes a .csv, .tsv, .json, .parquet or .npz file, as the command line does."""
        call("save", {"solution": self._proven(), "path": absolute(path)})

    def certificate(self, path: Path) -> None:
        """Saves what proves it, for `howard.verify` or `howard verify`."""
        call("certificate", {"solution": self._proven(), "path": absolute(path)})

    def __repr__(self) -> str:
        from howard._display import text

        return text(self)

    def _repr_html_(self) -> str:
        from howard._display import html

        return html(self)

    def __getstate__(self) -> dict[str, Any]:
        reply = {name: getattr(self, name) for name in ("status", *ARRAYS)}
        reply |= {"share": self._share, "summary": self._summary}
        return {"format": PICKLE_FORMAT, "mdp": self.mdp, "reply": reply, "op": self._op, "request": self._keywords}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        require_format(saved)
        Solution.__init__(self, saved["mdp"], saved["reply"], saved["op"], saved["request"])
        for name in ARRAYS:
            getattr(self, name).flags.writeable = False

    @property
    def _summary(self) -> dict[str, Any]:
        if self._known_summary is None:
            self._known_summary = call("summary", {"solution": self._handle})["summary"]
        return self._known_summary

    def _prepare_for_fork(self) -> None:
        self._known_summary = self._summary

    def _by_action(self, shares: Floats) -> Floats:
        """Turns a last axis of pairs, in Java's order, into one of states and one of actions."""
        pairs = self.mdp._own_pairs
        spread = np.zeros((*shares.shape[:-1], len(self.mdp.states), len(self.mdp.actions)))
        spread[..., pairs.state, pairs.action] = shares
        return spread

    def _by_state(self, op: str, start: Any) -> Floats:
        reply = self._ask(op, **({} if start is None else _keywords.start(self.mdp, "start", start)))
        for note in reply["notes"]:
            warn(note, UserWarning)
        by_state: Floats = reply["by_state"].copy()
        return by_state

    def _ask(self, op: str, **request: Any) -> Reply:
        """Asks Java's solution. Where that is in another JVM, or was not kept, this policy is evaluated again."""
        handle = self._handle
        if handle is None or not handle.is_live:
            handle = self._again(self._op if self._summary["horizon"] else "evaluate")
            self._handle, self._is_original = handle, False
        return call(op, {"solution": handle, **request})

    def _proven(self) -> Handle:
        """Java's solution with its proof. A policy that is known to be optimal is soon proven again."""
        if self._is_original and self._handle and self._handle.is_live:
            return self._handle
        self._require_complete()
        return self._again(self._op)

    def _require_complete(self) -> None:
        if self.status not in COMPLETE:
            raise ModelError("the run that stopped early is no longer at hand; use its arrays, or to_frame()")

    def _again(self, op: str) -> Handle:
        request = self._keywords | {"model": self.mdp._live()}
        if op == "evaluate" or not self._summary["horizon"]:
            request["policy"] = self._as_policy(self.mdp)
        if self._summary["horizon"]:
            self._require_complete()
        else:
            request["values"] = self.value
        call(op, request, handle := Handle())
        return handle

    def _as_policy(self, mdp: Mdp) -> dict[str, Any]:
        if self._share is None and self._has_labels_of(mdp):
            return _keywords.by_number(mdp, self.action)
        return _keywords.by_label(mdp, self.policy)

    def _as_start(self, mdp: Mdp) -> dict[str, Any]:
        if self._handle and self._handle.is_live:
            return {"solution": self._handle}
        known = dict(zip(self.mdp.states, self.value.tolist(), strict=True))
        return {"values": np.array([known.get(state, 0.0) for state in mdp.states])}

    def _has_labels_of(self, mdp: Mdp) -> bool:
        return mdp is self.mdp or (mdp.states == self.mdp.states and mdp.actions == self.mdp.actions)


class Improvement(Solution):
    """The policy that is one greedy step from another, with its own values."""

    before: Solution
    """The policy that was given, with its values and action values."""
    changed: int
    """The number of states that act otherwise now."""
    ties: NDArray[np.bool_]
    """In the order of `mdp.pairs`, whether an action is among the best for the given policy's values."""

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"step": {"before": self.before, "changed": self.changed, "ties": self.ties}}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        super().__setstate__(saved)
        vars(self).update(saved["step"])
