"""Times limits beside HiGHS, intervals beside Storm, and time and soft choices beside a plain solve. See README.md."""

import argparse
import multiprocessing
import runpy
import tempfile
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
PARTS = ["limits", "soft", "engines", "time", "intervals"]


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


def highs(problem: Any, limit: float, method: Any) -> tuple[float | None, float]:
    """The optimum, if it is found in time, and the seconds."""
    started = time.perf_counter()
    found = linprog(*problem, method=method, options={"time_limit": limit})
    return -float(found.fun or 0) if found.success else None, time.perf_counter() - started


def limits(states: int, reach: int, count: int, patience: float) -> None:
    """From the mean over all states. Each budget is 80% of what a random policy spends."""
    amounts, rows = model(states, reach)
    budget = 0.4 / (1 - DISCOUNT)

    def ours() -> float:
        mdp = built(amounts[0], rows)
        for k in range(count):
            mdp = mdp.with_named_rewards(f"use{k}", amounts[k + 1])
        return howard.solve(mdp, discount=DISCOUNT, subject_to=[f"use{k}<={budget}" for k in range(count)]).start.value

    value, seconds = ours(), warm(ours)
    best = limit = patience * seconds
    balance = sparse.kron(sparse.eye_array(states), np.ones((1, ACTIONS))) - DISCOUNT * rows.T
    problem: Any = (-amounts[0] / states, amounts[1 : count + 1] / states, [budget] * count, balance, np.ones(states))
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        for optimum, taken in pool.imap_unordered(partial(highs, problem, limit), ["highs-ipm", "highs-ds"]):
            if optimum is not None:
                np.testing.assert_allclose(value, optimum, rtol=2e-6)
                best = taken
                break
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


def first_solve(build: Callable[[], howard.Mdp], **options: Any) -> tuple[float, howard.Solution]:
    """As `warm`, with a new model for each solve, so that none finds what the last one kept."""
    seconds: list[float] = []
    while len(seconds) < 7 and sum(seconds) < 6:
        mdp, started = build(), time.perf_counter()
        solution = howard.solve(mdp, **options)
        seconds.append(time.perf_counter() - started)
        assert solution.status == "optimal"
    return median(seconds[-3:]), solution


def timed(states: int, reach: int) -> None:
    """Steps take from 0.5 to 1.5 units of time. In the stiff model, each state is from 1 to 1e6 times as fast."""
    amounts, rows = model(states, reach)
    random, pair = np.random.default_rng(1), np.arange(rows.data.size) // OUTCOMES
    columns = {"state": pair // ACTIONS, "action": pair % ACTIONS, "next_state": rows.indices}
    rates = rows.data / random.uniform(0.5, 1.5, rows.shape[0])[pair]
    forms = {
        "plain": {"probability": rows.data, "reward": amounts[0][pair]},
        "durations": {"probability": rows.data, "reward": amounts[0][pair], "duration": random.random(pair.size) + 0.5},
        "rates": {"rate": rates, "reward_rate": amounts[0][pair]},
        "stiff rates": {"rate": rates * 1e6 ** random.random(states)[pair // ACTIONS], "reward_rate": amounts[0][pair]},
    }
    for options in ({"discount": DISCOUNT}, {"criterion": "average"}) if reach == states else ({"discount": DISCOUNT},):
        found = {}
        for form, more in forms.items():
            found[form] = first_solve(partial(howard.Mdp.from_table, columns | more), **options)[0]
            if form != "plain":
                title, ratio = f"reach {reach}, {form}, {options}", found["plain"] / found[form]
                print(f"| {title} | {found[form]:.3g} | {found['plain']:.3g} | {ratio:.2f} |", flush=True)


def intervals(states: int, reach: int, leak: float) -> None:
    """Each step ends in the goal or in a trap with about the chance `leak`. Each probability may be off by 20%."""
    import stormpy

    amounts, rows = model(states, reach)
    rows.sum_duplicates()
    lines = [
        f"@type: MDP\n@value_type: double-interval\n@nr_states\n{states + 2}\n@nr_choices\n{rows.shape[0] + 2}\n@model"
    ]
    for pair, share in enumerate(0.1 + 0.8 * amounts[0]):
        lines += [f"state {pair // ACTIONS}{'' if pair else ' init'}"] * (pair % ACTIONS == 0) + ["action a"]
        own = slice(*rows.indptr[pair : pair + 2])
        outcomes = [*zip(rows.indices[own], (1 - leak) * rows.data[own], strict=True)]
        outcomes += [(states, leak * share), (states + 1, leak * (1 - share))]
        lines += [f"{to} : [{0.8 * chance}, {min(1, 1.2 * chance)}]" for to, chance in outcomes]
    lines += [f"state {states + k}{label}\naction a\n{states + k} : [1, 1]" for k, label in enumerate([" goal", ""])]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "model.drn")).write_text("\n".join(lines) + "\n")
        theirs = stormpy.build_model_from_drn[stormpy.Interval](path)
        seconds, best = first_solve(partial(howard.Mdp.read, path), criterion="reach", target="goal")
    query, mode = stormpy.parse_property('Pmax=? [F "goal"]'), stormpy.UncertaintyResolutionMode.ROBUST
    started = time.perf_counter()
    value = stormpy.model_checking(theirs, query, uncertainty_resolution_mode=mode).get_value(0)
    other, error = time.perf_counter() - started, abs(value / best.value[0] - 1)
    title = f"reach {reach}, intervals, leak {leak}; Storm is off by {error:.0e}"
    print(f"| {title} | {seconds:.3g} | {other:.3g} | {other / seconds:.2f} |", flush=True)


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
    parser.add_argument("parts", nargs="*", choices=PARTS)
    parser.add_argument("--states", type=int, default=50_000)
    parser.add_argument("--patience", type=float, default=20, help="HiGHS gets so many times howard's time")
    args = parser.parse_args()
    parts = args.parts or PARTS
    print("| Seconds | howard | The other | Ratio |\n|---|--:|--:|--:|")
    if "engines" in parts:
        engines()
    for reach in (10, args.states):
        for setting in ((0.95, 1), (0.95, 0.02), (0.9999, 0.1)) if "soft" in parts else ():
            soft(args.states, reach, *setting)
        if "time" in parts:
            timed(args.states, reach)
        for leak in (0.05, 0.005) if "intervals" in parts else ():
            intervals(args.states * 5 // 7, min(reach, args.states * 5 // 7), leak)
        for count in (1, 3) if "limits" in parts else ():
            limits(args.states, reach, count, args.patience)
