"""The commands beyond solving: compare, simulate, sweep, frontier, fit, verify and examples."""

import os
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from howard._calls import Handle, call, part
from howard._errors import ModelError
from howard._findings import Findings, Table, tables_of
from howard._frames import Frame
from howard._keywords import Options, Policy, policy_for, request_for
from howard._mdp import LogReading, Mdp, Path, absolute, checked, labels_of, made
from howard._solution import Estimate, Solution


class Comparison(Findings):
    """A policy in use, set against the optimum. Its tables are `states` and `best_single_changes`."""

    current: Solution
    optimum: Solution
    loss: NDArray[np.float64]
    """By state, how much worse the policy in use is."""
    mean_loss: Estimate
    """The same, from the start."""


class Simulation(Findings):
    """What runs of a policy earned. Its tables are `quantiles` and `trajectories`. An unknown figure is NaN."""

    solution: Solution
    runs: int
    mean: float
    interval: tuple[float, float]
    """A 95% confidence interval for the mean."""
    deviation: float


class Sweep(Findings):
    """The answers over a parameter. Its tables are `settings` and `policy_changes`."""

    solutions: list[Solution]


class Frontier(Findings):
    """The efficient policies between two rewards. Its tables are `points` and `policy_changes`."""

    solutions: list[Solution]


@dataclass(frozen=True)
class Fit:
    """A model that is estimated from observations."""

    mdp: Mdp
    transitions: Table
    """Those of the model, with a column count."""
    pairs: Table
    """How often each state and action were seen, the rarest first, with those that were dropped."""


@dataclass(frozen=True)
class Verdict:
    """What came of checking a proof. It is true only if that holds."""

    result: Literal["proven", "refuted", "cannot_tell"]
    reason: str

    def __bool__(self) -> bool:
        return self.result == "proven"


@dataclass(frozen=True)
class Example:
    summary: str
    parameters: dict[str, str]


def compare(mdp: Mdp, policy: Policy, *, report: Path | None = None, **options: Unpack[Options]) -> Comparison:
    """What a policy loses against the optimum, and what to change first. `report` is a page to write."""
    request = request_for(mdp, options) | {"policy": policy_for(mdp, policy)}
    reply = call("compare", request | {"report": None if report is None else absolute(report)})
    found = Comparison(reply, [mdp._naming])
    found.tables = {"states": found.tables["states"]} | found.tables
    found.current = Solution(mdp, part(reply, "current."), "evaluate", request)
    found.optimum = Solution(mdp, part(reply, "optimum."), "solve", request)
    found.loss = found.tables["states"]["loss"]
    found.mean_loss = Estimate(*(found.figures.get(f"mean_loss{end}", np.nan) for end in ("", "_lower", "_upper")))
    return found


def simulate(
    mdp: Mdp,
    policy: Policy | None = None,
    *,
    runs: int | None = None,
    seed: int = 0,
    steps: int | None = None,
    keep: int = 0,
    **options: Unpack[Options],
) -> Simulation:
    """Runs a policy, or else the optimal one: by default 10,000 times, or fewer if the runs are long.

    `steps` is the most in a run, and the first `keep` runs are recorded.
    """
    request = request_for(mdp, options) | {"runs": runs, "seed": seed, "steps": steps, "keep": keep}
    reply = call("simulate", request | {"policy": None if policy is None else policy_for(mdp, policy)})
    found = Simulation(reply, [mdp._naming])
    found.tables["trajectories"] = found.tables.pop("trajectories")
    found.solution = Solution(mdp, part(reply, "solution."), "solve" if policy is None else "evaluate", request)
    found.runs = found.figures["runs"]
    names = ("mean", "standard_deviation", "95%_interval_from", "95%_interval_to")
    found.mean, found.deviation, low, high = (found.figures.get(name, np.nan) for name in names)
    found.interval = low, high
    return found


def sweep(mdp: Mdp | Callable[[Any], Mdp], over: Iterable[Any], **options: Unpack[Options]) -> Sweep:
    """Solves a model over some discounts, or a function's model over its parameter, each from the answer before."""
    settings = list(over)
    if not settings:
        raise ModelError("over has no settings; give at least one")
    if options.get("warm_start") is not None or options.get("values") is not None:
        raise ModelError("a sweep starts each solve from the one before; leave out warm_start and values")
    if isinstance(mdp, Mdp) and options.get("discount") is not None:
        raise ModelError(
            "over gives this model its discounts; leave out discount, or give a function that makes the model"
        )
    solutions: list[Solution] = []
    handle: Handle | None = None
    for done, setting in enumerate(settings, 1):
        model, own = (mdp, options | {"discount": setting}) if isinstance(mdp, Mdp) else (mdp(setting), options)
        request = request_for(model, own)
        place = {"parameter": "discount" if model is mdp else "setting", "last": done == len(settings)}
        reply = call("sweep", request | place | {"sweep": handle, "setting": str(setting)}, handle := Handle())
        solutions.append(Solution(model, part(reply, "solution."), "solve", request))
    found = Sweep(reply, dict.fromkeys(solution.mdp._naming for solution in solutions))
    found.solutions = solutions
    by_text = {str(setting): setting for setting in settings}
    for table, title in (("settings", "setting"), ("policy_changes", "after"), ("policy_changes", "at")):
        found.tables[table][title] = [by_text[text] for text in found.tables[table][title]]
    return found


def frontier(
    mdp: Mdp,
    against: str,
    *,
    maximize_against: bool = False,
    points: int = 50,
    plot: Path | None = None,
    report: Path | None = None,
    **options: Unpack[Options],
) -> Frontier:
    """The policies that no other beats both in the objective and in some named rewards, which are to be low.

    `points` is the most to list. `plot` is an SVG file to write, and `report` a page.
    """
    request = request_for(mdp, options)
    own = {"against": against, "maximize_against": maximize_against, "points": points}
    files = {name: absolute(path) for name, path in (("plot", plot), ("report", report)) if path is not None}
    if len(set(files.values())) < len(files):
        raise ModelError("plot and report name the same file; give each its own")
    reply = call("frontier", request | own | files)
    found = Frontier(reply, [mdp._naming])
    count = len(found.tables["points"]["point"])
    found.solutions = [Solution(mdp, part(reply, f"{k}."), "evaluate", request) for k in range(count)]
    return found


def fit(log: Any, *, min_count: int = 1, **options: Unpack[LogReading]) -> Fit:
    """Estimates a model from a log, which is a frame or a file.

    Its columns are state, action, next_state and reward; or id, time, state, action and reward.
    State-action pairs that were seen fewer than `min_count` times are dropped.
    """
    frame = None if isinstance(log, str | os.PathLike) else Frame(log)
    if frame and (idle := [name for name in ("sheet", "encoding") if options.get(name) is not None]):
        raise ModelError(f"{idle[0]} is for files; leave it out")
    source = frame.request if frame else {"path": absolute(log)}
    reply = call("fit", source | checked(options, LogReading) | {"min_count": min_count}, handle := Handle())
    mdp = made(handle, reply, *(frame.labels(reply) if frame else labels_of(reply)))
    return Fit(mdp, **tables_of(reply, [mdp._naming]))


def verify(model: Mdp | Solution, certificate: Path | None = None, *, confidence: float | None = None) -> Verdict:
    """Checks the proof of a solution, or a certificate against its model, with none of the solver's code.

    `confidence` is the one that a certificate was made with.
    """
    mdp = model if isinstance(model, Mdp) else model.mdp
    if confidence is None and not isinstance(model, Mdp):
        confidence = model._keywords.get("confidence")
    if certificate is not None:
        request = {"model": mdp._live(), "path": absolute(certificate), "confidence": confidence}
        return Verdict(**call("verify", request))
    if isinstance(model, Mdp):
        raise ModelError("give a solution, or a model and the file of a certificate")
    with tempfile.TemporaryDirectory() as folder:
        model.certificate(path := os.path.join(folder, "certificate"))
        return verify(mdp, path, confidence=confidence)


def examples() -> dict[str, Example]:
    """The models that `Mdp.read("example:NAME")` knows, with the parameters that its `set` takes."""
    return {name: Example(summary, parameters) for name, summary, parameters in call("examples", {})["examples"]}
