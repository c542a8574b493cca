"""Solving, evaluating and improving, whole or a step at a time."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from howard._calls import Handle, Reply, call, part
from howard._errors import ModelError, warn, warn_unless_complete
from howard._keywords import Options, Policy, policy_for, request_for, seconds
from howard._mdp import MAX_QUICK_PAIRS, Mdp, Path, absolute
from howard._solution import Improvement, Solution


def solve(
    mdp: Mdp,
    *,
    policy: Policy | None = None,
    checkpoint: Path | None = None,
    checkpoint_every: float | timedelta | None = None,
    **options: Unpack[Options],
) -> Solution:
    """An optimal policy and its values.

    `policy` is one to start from. With a `checkpoint`, progress is saved in that file, for a later call to go on.
    """
    request = starting_from(policy, mdp, options)
    if checkpoint is not None:
        request["checkpoint"] = absolute(checkpoint)
    if checkpoint_every is not None:
        request |= seconds(mdp, "checkpoint_every", checkpoint_every)
    return run("solve", mdp, request)


def evaluate(mdp: Mdp, policy: Policy, **options: Unpack[Options]) -> Solution:
    """The values of a policy. The bounds are on those, and say nothing of the optimum."""
    return run("evaluate", mdp, request_for(mdp, options) | {"policy": policy_for(mdp, policy)})


def improve(mdp: Mdp, policy: Policy, **options: Unpack[Options]) -> Improvement:
    """One step of policy iteration: evaluates a policy, and makes it greedy for its own values."""
    request = request_for(mdp, options) | {"policy": policy_for(mdp, policy)}
    reply = call("improve", request)
    step = Improvement(mdp, part(reply, "after."), "evaluate", request)
    step.before = Solution(mdp, part(reply, "before."), "evaluate", request)
    step.changed, step.ties = reply["changed"], mdp._as_given(reply["ties"]) > 0
    warn_unless_complete(step.status)
    return step


def iterate(mdp: Mdp, *, policy: Policy | None = None, **options: Unpack[Options]) -> Iteration:
    """Starts an iteration whose steps you take: by default from the uniform policy, and values of 0."""
    return Iteration(mdp, starting_from(policy, mdp, options))


class Iteration:
    """Generalized policy iteration. It holds a policy and some values, which each step changes."""

    value: NDArray[np.float64]
    action: NDArray[np.int32]

    def __init__(self, mdp: Mdp, request: dict[str, Any]) -> None:
        self._mdp, self._request, self._handle = mdp, request, Handle()
        self._note(call("iterate", request, self._handle))

    def evaluate(self) -> None:
        """Sets the values to the policy's."""
        self._step("evaluate")

    def sweep(self, count: int = 1) -> None:
        """Sweeps with two arrays: each state sees the values of the sweep before."""
        self._step("sweep", count=count)

    def sweep_in_place(self, states: Iterable[Any] | None = None) -> None:
        """Backs states up under the policy, one after the other."""
        self._step("in_place", states)

    def improve(self, states: Iterable[Any] | None = None) -> int:
        """Makes the policy greedy for the values, and returns the number of states that changed."""
        return self._step("improve", states)

    def backup(self, states: Iterable[Any] | None = None) -> int:
        """Gives states their best action and its value, one after the other, and returns the number that changed."""
        return self._step("backup", states)

    def solution(self) -> Solution:
        """The present policy and values, with bounds that also hold the optimum. That costs a solve."""
        solution = Solution(self._mdp, part(self._ask(kind="solution"), "solution."), "evaluate", self._request)
        warn_unless_complete(solution.status)
        return solution

    def __reduce__(self) -> Any:
        raise TypeError("an iteration cannot be pickled; pickle its solution()")

    def _step(self, kind: str, states: Iterable[Any] | None = None, count: int = 1) -> int:
        reply = self._ask(kind=kind, count=count, states=None if states is None else self._mdp._states.numbers(states))
        if reply["stopped"]:
            warn("the iteration has met its limit on rounds or time, so this step was not taken in full")
        self._note(reply)
        return int(reply["changed"])

    def _ask(self, **request: Any) -> Reply:
        if not self._handle.is_live:
            raise ModelError(
                "an iteration stays with the process that began it; begin another from its policy and values"
            )
        return call("step", {"iteration": self._handle, **request})

    def _note(self, reply: Reply) -> None:
        self.value, self.action = reply["value"], reply["action"]


def starting_from(policy: Policy | None, mdp: Mdp, options: Options) -> dict[str, Any]:
    request = request_for(mdp, options)
    if policy is not None:
        if options.get("warm_start") is not None:
            raise ModelError("warm_start has a policy of its own; leave out one of warm_start and policy")
        request["policy"] = policy_for(mdp, policy)
    return request


def run(op: str, mdp: Mdp, request: dict[str, Any]) -> Solution:
    quick = mdp.pair_count <= MAX_QUICK_PAIRS and "time_limit" not in request and "checkpoint" not in request
    solution = Solution(mdp, call(op, request, handle := Handle(), quick=quick), op, request, handle)
    warn_unless_complete(solution.status)
    return solution
