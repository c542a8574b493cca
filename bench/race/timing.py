"""Runs howard and its peers, and checks each answer. Progress goes to standard error."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from math import inf
from pathlib import Path
from statistics import median

import numpy as np

from race import peers
from race.cases import Case

MARGIN = 1.25
"""A peer's setting is cut off once it is this many times slower than the best so far, by both measures."""

PATIENCE = 1.5
"""The same for a setting of howard's, by its whole process alone."""

HOPELESS = 4
"""A setting that is this many times slower than the one to beat after seven solves is not warmed up further."""

MOST_SOLVES = 1000
WARM_UP = 2
"""The seconds of solving after which the JVM has compiled the solver."""

MOST_SECONDS = 3600
CUT_OFF = "cut off"


@dataclass(frozen=True)
class Timing:
    name: str
    warm: float
    """Seconds for a call or, where the model comes from a file, for its solve."""
    whole: float
    """Seconds from the start of a process to its answer."""
    finished: bool = True
    """If not, the true times are longer than these."""


def note(name: str, outcome: Timing | str) -> None:
    text = outcome if isinstance(outcome, str) else f"warm {outcome.warm:8.4f}  whole {outcome.whole:7.3f}"
    print(f"  {name:44} {text}", file=sys.stderr)


def time_peers(names: list[str], case: Case, limit: float, whole_counts: bool) -> list[Timing]:
    """Each setting that gives a right answer in time. If none does but one might have later, the limit stands in."""
    timings: list[Timing] = []
    ran_out = False
    for peer in names:
        for setting in peers.SETTINGS[peer]:
            solve = MARGIN * min((timing.warm for timing in timings), default=inf)
            whole = MARGIN * min((timing.whole for timing in timings), default=inf) if whole_counts else 0
            outcome = _time_peer(peer, setting, case, peers.Cutoff(solve, time.time() + whole, limit))
            note(f"{peer} {setting}", outcome)
            ran_out |= outcome == CUT_OFF
            if isinstance(outcome, Timing):
                timings.append(outcome)
    return [Timing("none in time", limit, limit, finished=False)] if ran_out and not timings else timings


def time_call(case: Case, setting: str = "defaults", cores: int | None = None, least_seconds: float = 0) -> Timing:
    """howard's Python package, from arrays to values. With `cores`, it is told that the machine has so many."""
    environment = {"HOWARD_JAVA_OPTS": f"-XX:ActiveProcessorCount={cores}"} if cores else {}
    cutoff = peers.Cutoff(MOST_SECONDS, 0, MOST_SECONDS)
    outcome = _time_peer("howard", setting, case, cutoff, least_seconds, environment)
    if isinstance(outcome, str):
        sys.exit(f"{case.name}: howard: {outcome}")
    note(outcome.name, outcome)
    return outcome


def _time_peer(
    peer: str,
    setting: str,
    case: Case,
    cutoff: peers.Cutoff,
    least_seconds: float = 0,
    environment: dict[str, str] | None = None,
) -> Timing | str:
    with tempfile.TemporaryDirectory() as folder:
        output = f"{folder}/answer.npz"
        epsilon = case.allowed_error.min()
        job = peers.Job(peer, setting, str(case.path), case.objective, epsilon, cutoff, output, least_seconds)
        started_at = time.time()
        command = [sys.executable, "-m", peers.__name__, json.dumps(asdict(job))]
        run = subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | (environment or {}))
        if run.returncode == -signal.SIGALRM:
            return CUT_OFF
        if run.returncode:
            return f"failed with {run.returncode}: {(run.stdout + run.stderr).strip()[-200:]}"
        with np.load(output) as answer:
            if not case.is_right(answer["value"]):
                return "wrong"
            return Timing(f"{peer} {setting.lower()}", float(answer["seconds"]), answer["answered_at"] - started_at)


def time_command(launcher: Path, case: Case, setting: str = "", to_beat: Timing | None = None) -> Timing | None:
    """With a timing to beat, a setting may be too slow or decline the model. A wrong answer always ends the race."""
    name = setting or "howard"
    flags = [f"--{key}" if value is True else f"--{key}={value}" for key, value in case.objective.items() if value]
    arguments = [str(case.path), *flags, *setting.split()]
    cutoff = PATIENCE * to_beat.whole if to_beat else None
    with tempfile.TemporaryDirectory() as folder:
        output, start = Path(folder, "answer.npz"), time.perf_counter()
        command = [str(launcher), "solve", *arguments, "-o", str(output)]
        try:
            subprocess.run(command, capture_output=True, text=True, timeout=cutoff, check=True)
        except subprocess.TimeoutExpired:
            note(name, CUT_OFF)
            return None
        except subprocess.CalledProcessError as error:
            if cutoff is None or error.returncode == 1:
                sys.exit(f"{case.name}: {name} failed: {error.stderr}")
            note(name, f"no answer: {error.stderr.strip()[-200:]}")
            return None
        whole = time.perf_counter() - start
        with np.load(output) as answer:
            if not case.is_right(answer["value"]):
                sys.exit(f"{case.name}: {name} gave a wrong answer")
    timing = Timing(name, _warm_solve(launcher, arguments, HOPELESS * to_beat.warm if to_beat else inf), whole)
    note(name, timing)
    return timing


def _warm_solve(launcher: Path, arguments: list[str], hopeless: float) -> float:
    repeat = 7
    while True:
        bench = subprocess.check_output([launcher, "bench", *arguments, "--repeat", str(repeat), "--format", "json"])
        seconds: list[float] = json.loads(bench)["seconds"]
        warm = median(seconds[-5:])
        if sum(seconds) >= WARM_UP or repeat >= MOST_SOLVES or warm > hopeless:
            return warm
        repeat = min(MOST_SOLVES, max(2 * repeat, int(1.5 * WARM_UP / warm)))
