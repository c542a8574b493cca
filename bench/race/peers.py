"""One setting of one peer on one model, in a process of its own: `python -m race.peers JOB`, with JOB in JSON."""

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
"""No further repeat starts after so many seconds of them."""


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

    def timed(self, solve: Callable[[], Any]) -> tuple[Any, float]:
        # With no handler the alarm ends the process, which no native loop can put off.
        signal.setitimer(signal.ITIMER_REAL, self.cutoff.seconds())
        start = time.perf_counter()
        result = solve()
        seconds = time.perf_counter() - start
        signal.setitimer(signal.ITIMER_REAL, 0)
        return result, seconds


Solves = Iterator[tuple[Array, float]]
"""The values and the seconds of one solve from scratch after another."""


def quantecon(job: Job) -> Solves:
    from quantecon.markov import DiscreteDP

    model = Model.load(Path(job.model))
    problem = DiscreteDP(model.reward, model.rows, model.discount, model.state, model.action)
    method, _, sweeps = job.setting.partition("-")
    while True:
        yield job.timed(lambda: problem.solve(method, epsilon=job.epsilon, max_iter=10**7, k=int(sweeps or 0)).v)


def mdpsolver(job: Job) -> Solves:
    from mdpsolver import model as new_problem

    def cut(items: list[Any], bounds: Array) -> list[list[Any]]:
        return [items[a:b] for a, b in pairwise(bounds.tolist())]

    # This version takes nested lists or text files, and no arrays.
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


def main(job: Job) -> None:
    solves = {"quantecon": quantecon, "mdpsolver": mdpsolver, "stormpy": stormpy}[job.peer](job)
    values, seconds = next(solves)
    answered_at = time.time()
    job.cutoff = job.cutoff._replace(solve=job.cutoff.limit)
    repeats: list[float] = []
    while seconds < REPEAT_BELOW and len(repeats) < 3 and time.time() < answered_at + REPEAT_FOR:
        repeats.append(next(solves)[1])
    seconds = min(seconds, median(repeats or [seconds]))
    if job.objective.get("criterion") == "average":
        # The peer gives relative values. The gain is what one more step adds to them.
        values = Model.load(Path(job.model)).backup(values, 1)[0] - values
    np.savez(job.output, value=values, seconds=seconds, answered_at=answered_at)


if __name__ == "__main__":
    fields = json.loads(sys.argv[1])
    main(Job(**fields | {"cutoff": Cutoff(*fields["cutoff"])}))
