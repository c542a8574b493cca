"""Times the Python package beside QuantEcon: a loop of solves, a first answer, and a warm call. See README.md."""

import runpy
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import howard
import numpy as np
from quantecon.markov import DiscreteDP
from scipy import sparse

REPEATS = 5
METHODS = ("policy_iteration", "modified_policy_iteration")
SMALL = """
import numpy as np
rng = np.random.default_rng(0)
R, Q = rng.random((10, 3)), rng.dirichlet(np.ones(10), (10, 3))
"""


def race(title: str, ours: Callable[[], float], theirs: dict[str, Callable[[], float]]) -> None:
    """In turns, after a first run of each. The rival's best setting counts."""
    runs = {"howard": ours} | theirs
    rounds = [[run() for run in runs.values()] for _ in range(1 + REPEATS)][1:]
    seconds = dict(zip(runs, map(median, zip(*rounds, strict=True)), strict=True))
    best = min(theirs, key=seconds.__getitem__)
    print(
        f"| {title} | {seconds['howard']:.3g} | {seconds[best]:.3g} | {best} | {seconds[best] / seconds['howard']:.1f}x |"
    )


def timed(work: Callable[[], object], calls: int = 1) -> Callable[[], float]:
    return lambda: timeit.timeit(work, number=calls) / calls


def aiyagari() -> None:
    """Each side gets the arrays, and gives the supply of capital at 20 rates of interest."""
    economy = runpy.run_path(str(Path(__file__).parent.parent / "python" / "examples" / "aiyagari.py"))
    Q, held, utility = economy["Q"], economy["held"], economy["utility"]
    rates = np.linspace(0.005, 0.04, 20)

    def ours() -> list[float]:
        mdp = economy["households"]()
        return [economy["supply"](mdp, rate) for rate in rates]

    def supply(problem: Any, method: str) -> Any:
        return problem.solve(method).mc.stationary_distributions[0] @ held

    def dense(method: str) -> list[float]:
        return [supply(DiscreteDP(utility(rate), Q, economy["DISCOUNT"]), method) for rate in rates]

    def paired(method: str) -> list[float]:
        rows = sparse.csr_matrix(Q.reshape(-1, len(Q)))
        found = []
        for R in map(utility, rates):
            kept = np.isfinite(R)
            found.append(supply(DiscreteDP(R[kept], rows[kept.ravel()], economy["DISCOUNT"], *kept.nonzero()), method))
        return found

    def settings(run: Callable[[str], list[float]]) -> dict[str, Callable[[], float]]:
        right = [method for method in METHODS if np.allclose(run(method), truth, rtol=1e-5)]
        return {method: timed(partial(run, method)) for method in right}

    truth = dense(METHODS[0])
    np.testing.assert_allclose(ours(), truth, rtol=1e-5)
    race("Aiyagari, QuantEcon on the lecture's dense arrays", timed(ours), settings(dense))
    race("Aiyagari, QuantEcon on sparse pairs", timed(ours), settings(paired))


def first_answer() -> None:
    def process(code: str) -> Callable[[], float]:
        def run() -> float:
            started = time.time()
            return (
                float(
                    subprocess.check_output([sys.executable, "-c", f"{SMALL}{code}\nimport time; print(time.time())"])
                )
                - started
            )

        return run

    theirs = "from quantecon.markov import DiscreteDP; DiscreteDP(R, Q, 0.95).solve({!r}).v"
    ours = "import howard; howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=0.95).value"
    race("A fresh process to its first answer", process(ours), {m: process(theirs.format(m)) for m in METHODS})


def warm_call() -> None:
    rng, calls = np.random.default_rng(0), 10_000
    R, Q = rng.random((10, 3)), rng.dirichlet(np.ones(10), (10, 3))
    mdp, problem = howard.Mdp.from_arrays(R=R, Q=Q), DiscreteDP(R, Q, 0.95)
    race(
        "Ten states, from the arrays",
        timed(lambda: howard.solve(howard.Mdp.from_arrays(R=R, Q=Q), discount=0.95).value, calls),
        {m: timed(partial(lambda method: DiscreteDP(R, Q, 0.95).solve(method).v, m), calls) for m in METHODS},
    )
    race(
        "Ten states, the solve alone",
        timed(lambda: howard.solve(mdp, discount=0.95).value, calls),
        {m: timed(partial(problem.solve, m), calls) for m in METHODS},
    )


if __name__ == "__main__":
    print("| Seconds | howard | QuantEcon | Its best method | Ratio |\n|---|--:|--:|---|--:|")
    for measure in (warm_call, first_answer, aiyagari):
        if measure.__name__ in (sys.argv[1:] or [measure.__name__]):
            measure()
