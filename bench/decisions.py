"""Times limits beside SciPy's HiGHS, and soft choices beside a plain solve and beside NumPy. See README.md."""

import argparse
import runpy
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import howard
import numpy as np
from scipy import sparse
from scipy.optimize import linprog

DISCOUNT, ACTIONS, OUTCOMES = 0.95, 4, 5


def warm(work: Callable[[], object], calls: int = 1) -> float:
    """The median of the last three of seven turns, or of as many as begin within ten seconds."""
    seconds: list[float] = []
    while len(seconds) < 7 and sum(seconds) < 10:
        seconds.append(timeit.timeit(work, number=calls))
    return median(seconds[-3:]) / calls


def model(states: int, reach: int) -> tuple[Any, Any]:
    """Random rewards, and rows whose next states lie within some reach, on a ring."""
    random, pairs = np.random.default_rng(0), states * ACTIONS
    near = np.arange(pairs)[:, None] // ACTIONS + random.integers(-reach, reach + 1, (pairs, OUTCOMES))
    chances = random.dirichlet(np.ones(OUTCOMES), pairs)
    rows = sparse.csr_array((chances.ravel(), near.ravel() % states, np.arange(pairs + 1) * OUTCOMES), (pairs, states))
    return random.random((4, pairs)), rows


def built(rewards: Any, rows: Any) -> howard.Mdp:
    return howard.Mdp.from_pairs(*np.divmod(np.arange(rows.shape[0]), ACTIONS), rewards, rows)


def limits(states: int, reach: int, count: int, limit: float) -> None:
    """From the mean over all states. Each budget is 80% of what a random policy spends."""
    amounts, rows = model(states, reach)
    budget = 0.4 / (1 - DISCOUNT)

    def ours() -> float:
        mdp = built(amounts[0], rows)
        for k in range(count):
            mdp = mdp.with_named_rewards(f"use{k}", amounts[k + 1])
        return howard.solve(mdp, discount=DISCOUNT, subject_to=[f"use{k}<={budget}" for k in range(count)]).start.value

    value, seconds, best = ours(), warm(ours), limit
    balance = sparse.kron(sparse.eye_array(states), np.ones((1, ACTIONS))) - DISCOUNT * rows.T
    problem: Any = (-amounts[0] / states, amounts[1 : count + 1] / states, [budget] * count, balance, np.ones(states))
    methods: Any = ("highs-ipm", "highs-ds")
    for method in methods:
        started = time.perf_counter()
        found = linprog(*problem, method=method, options={"time_limit": best})
        if found.success:
            best = min(best, time.perf_counter() - started)
            np.testing.assert_allclose(value, -float(found.fun or 0), rtol=2e-6)
    floor = "> " if best == limit else ""
    print(
        f"| {count} of them, reach {reach} | {seconds:.3g} | {floor}{best:.3g} | {floor}{best / seconds:.1f} |",
        flush=True,
    )


def soft(states: int, reach: int, discount: float, temperature: float) -> None:
    amounts, rows = model(states, reach)
    solve = partial(howard.solve, built(amounts[0], rows), discount=discount)
    plain, seconds = warm(solve), warm(partial(solve, temperature=temperature))
    title = f"reach {reach}, discount {discount}, temperature {temperature}"
    print(f"| {title} | {seconds:.3g} | {plain:.3g} | {plain / seconds:.2f} |", flush=True)


def engines() -> None:
    """NumPy takes Newton's steps from 0, with a dense solve in each."""
    example = runpy.run_path(str(Path(__file__).parent.parent / "python" / "examples" / "bus_engines.py"))
    Q, discount, counts = example["Q"], example["DISCOUNT"], np.ones((example["BINS"], 2))

    def theirs() -> float:
        rewards, values = -example["costs"](10, 2.3), np.zeros(len(Q))
        while True:
            q = rewards + discount * Q @ values
            backup = np.logaddexp(q[:, 0], q[:, 1])
            if np.ptp(backup - values) < 1e-10:
                return float((counts * (q - backup[:, None])).sum())
            chain = np.einsum("sa,sat->st", np.exp(q - backup[:, None]), Q)
            values += np.linalg.solve(np.eye(len(Q)) - discount * chain, backup - values)

    ours = partial(example["log_likelihood"], [10, 2.3], counts)
    np.testing.assert_allclose(ours(), theirs(), rtol=1e-6)
    seconds, other = warm(ours, 1000), warm(theirs, 200)
    print(f"| A likelihood for the bus engines | {seconds:.3g} | {other:.3g} | {other / seconds:.2f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=["limits", "soft", "engines"])
    parser.add_argument("--states", type=int, default=50_000)
    parser.add_argument("--limit", type=float, default=60, help="seconds for each method of HiGHS")
    args = parser.parse_args()
    parts = args.parts or ["limits", "soft", "engines"]
    print("| Seconds | howard | The other | Ratio |\n|---|--:|--:|--:|")
    if "engines" in parts:
        engines()
    for reach in (10, args.states):
        for setting in ((0.95, 1), (0.95, 0.02), (0.9999, 0.1)) if "soft" in parts else ():
            soft(args.states, reach, *setting)
        for count in (1, 3) if "limits" in parts else ():
            limits(args.states, reach, count, args.limit)
