"""One setting of one solver on one model, in a process of its own: `python -m race.peers JOB`, with JOB in JSON."""

import json
import signal
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from race import TOLERANCE
from race.pairs import Array, Model

SETTINGS = {
    "quantecon": ["mpi-100", "mpi-20", "pi"],
    "mdpsolver": ["standard-100", "standard-10", "gs-100"],
    "stormpy": [
        "TOPOLOGICAL",
        "OPTIMISTIC_VALUE_ITERATION",
        "INTERVAL_ITERATION",
        "SOUND_VALUE_ITERATION",
        "POLICY_ITERATION",
    ],
}

FIRST_CALL = 0.3
"""The seconds that a first solve may take beyond a warm one, to load compiled code."""

REPEAT_BELOW = 5
"""A first solve of so many seconds is not repeated: its warm-up is lost in it."""

REPEAT_FOR = 1
"""No further repeat of a peer's starts after so many seconds of them."""

CALLS = 10
"""howard is called so often, and the median of the last five counts."""


class Cutoff(NamedTuple):
    """When a solve is given up: once it can be the best by neither measure, or at the limit."""

    solve: float
    answered_at: float
    limit: float

    def seconds(self) -> float:
        return min(self.limit, max(self.solve + FIRST_CALL, self.answered_at - time.time()))


@dataclass
class Job:
    peer: str
    setting: str
    model: str
    objective: dict[str, Any]
    epsilon: float
    """The absolute error that is allowed in every state."""
    cutoff: Cutoff
    output: str
    least_seconds: float = 0
    """howard's calls go on for so long at least."""

    def timed(self, solve: Callable[[], Any]) -> tuple[Any, float]:
        # With no handler the alarm ends the process, which no native loop can put off.
        signal.setitimer(signal.ITIMER_REAL, self.cutoff.seconds())
        start = time.perf_counter()
        result = solve()
        seconds = time.perf_counter() - start
        signal.setitimer(signal.ITIMER_REAL, 0)
        return result, seconds


Solves = Iterator[tuple[Array, float]]
"""The values and the seconds of one call after another."""


def howard(job: Job) -> Solves:
    """With the setting "again", a call takes new rewards and starts from the answer for ones that are up to 1% off."""
    import howard

    model = Model.load(Path(job.model))
    objective: dict[str, Any] = {"discount": model.discount} | job.objective

    def build() -> Any:
        return howard.Mdp.from_pairs(model.state, model.action, model.reward, model.rows)

    while job.setting != "again":
        yield job.timed(lambda: howard.solve(build(), **objective).value)
    near = build().with_rewards(model.reward * np.random.default_rng(0).uniform(0.99, 1.01, model.reward.size))
    start = howard.solve(near, **objective)
    while True:
        yield job.timed(lambda: howard.solve(near.with_rewards(model.reward), warm_start=start, **objective).value)


def quantecon(job: Job) -> Solves:
    from quantecon.markov import DiscreteDP

    model = Model.load(Path(job.model))
    method, _, sweeps = job.setting.partition("-")

    def solve() -> Any:
        problem = DiscreteDP(model.reward, model.rows, model.discount, model.state, model.action)
        return problem.solve(method, epsilon=job.epsilon, max_iter=10**7, k=int(sweeps or 0)).v

    while True:
        yield job.timed(solve)


def mdpsolver(job: Job) -> Solves:
    from mdpsolver import model as new_problem

    def cut(items: list[Any], bounds: Array) -> list[list[Any]]:
        return [items[a:b] for a, b in pairwise(bounds.tolist())]

    # This version takes nested lists or text files, and no arrays. Its call is charged for the solve alone.
    model = Model.load(Path(job.model))
    by_state = np.append(model.first_pair, model.state.size)
    rewards = cut(model.reward.tolist(), by_state)
    probabilities = cut(cut(model.rows.data.tolist(), model.rows.indptr), by_state)
    columns = cut(cut(model.rows.indices.tolist(), model.rows.indptr), by_state)
    update, sweeps = job.setting.split("-")
    criterion = job.objective.get("criterion", "discounted")

    def solve() -> tuple[Array, float]:
        problem = new_problem()  # A used one would start from its last answer.
        problem.mdp(discount=model.discount, rewards=rewards, tranMatProbs=probabilities, tranMatColumns=columns)
        job.timed(
            lambda: problem.solve(tolerance=job.epsilon, update=update, parIterLim=int(sweeps), criterion=criterion)
        )
        return np.array(problem.getValueVector()), problem.getRuntime() / 1000

    while True:
        yield solve()


def stormpy(job: Job) -> Solves:
    import stormpy as storm

    from race import storm_files

    model = storm_files.load(Path(job.model))
    query = storm.parse_property(storm_files.query(job.objective))
    environment = storm.environments.sound()
    solver = environment.solver().min_max()
    solver.method = getattr(storm.environments.MinMaxMethod, job.setting)
    solver.precision = storm.Rational(TOLERANCE)
    solver.relative_termination_criterion = True
    while True:
        # Storm is asked for the initial states alone, and for no policy: less than howard gives.
        result, seconds = job.timed(
            lambda: storm.model_checking(model, query, only_initial_states=True, environment=environment)
        )
        values = np.full(model.nr_states, np.nan)
        for state in model.initial_states:
            values[state] = result.get_value(state)
        yield values, seconds


def warm_call(solves: Solves, least_seconds: float) -> tuple[Array, float]:
    values, seconds = next(solves)
    repeats = [seconds]
    while len(repeats) < CALLS - 1 or sum(repeats) < least_seconds:
        values, seconds = next(solves)
        repeats.append(seconds)
    return values, median(repeats[-5:])


def warm_peer(solves: Solves, first: float) -> float:
    deadline = time.time() + REPEAT_FOR
    repeats: list[float] = []
    while first < REPEAT_BELOW and len(repeats) < 3 and time.time() < deadline:
        repeats.append(next(solves)[1])
    return min(first, median(repeats or [first]))


def main(job: Job) -> None:
    solves = {"howard": howard, "quantecon": quantecon, "mdpsolver": mdpsolver, "stormpy": stormpy}[job.peer](job)
    values, seconds = next(solves)
    answered_at = time.time()
    job.cutoff = job.cutoff._replace(solve=job.cutoff.limit)
    if job.peer == "howard":
        values, seconds = warm_call(solves, job.least_seconds)
    else:
        seconds = warm_peer(solves, seconds)
    if job.peer == "mdpsolver" and job.objective.get("criterion") == "average":
        # The peer gives relative values. The gain is what one more step adds to them.
        values = Model.load(Path(job.model)).backup(values, 1)[0] - values
    np.savez(job.output, value=values, seconds=seconds, answered_at=answered_at)


if __name__ == "__main__":
    fields = json.loads(sys.argv[1])
    main(Job(**fields | {"cutoff": Cutoff(*fields["cutoff"])}))
