"""Time howard's start, its readers beside pandas and NumPy, and exploring. Needs NumPy, pandas and pyarrow."""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from process import HOWARD, launcher_jdk, measure, run, run_java

ACTIONS, OUTCOMES = 5, 20
FORMATS = ["npz", "csv", "shuffled.csv", "parquet", "tra", "drn", "umb"]

# What the finished model holds: a state and a probability by transition; an action, a reward and a row by pair.
BYTES_A_TRANSITION = 12 + 20 / OUTCOMES


def write_model(path: Path, transitions: int) -> None:
    rng = np.random.default_rng(0)
    states = transitions // (ACTIONS * OUTCOMES)
    state, action = np.divmod(np.arange(states * ACTIONS), ACTIONS)
    weight = rng.random((state.size, OUTCOMES))
    np.savez(
        path,
        s_indices=state,
        a_indices=action,
        R=rng.normal(size=state.size),
        indptr=np.arange(state.size + 1) * OUTCOMES,
        indices=np.sort(rng.integers(states, size=weight.shape, dtype=np.int32)).ravel(),
        data=(weight / weight.sum(1)[:, None]).ravel(),
    )


def median_seconds(work: Callable[[], object], repeat: int) -> float:
    seconds = []
    for _ in range(repeat):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def load(path: Path) -> tuple[float, int]:
    """The load time in a fresh process, as howard reports it, and the most bytes that the process held."""
    usage = measure(HOWARD, "solve", path, "--discount=0", "--state=0", "--format=json")
    return float(json.loads(usage.output)["seconds"]["load"]), usage.peak_bytes


def sum_arrays(path: Path) -> None:
    with np.load(path) as arrays:
        for array in arrays.values():
            array.sum()


def describe_peer(path: Path) -> str:
    if path.suffix == ".csv":
        return f"pandas.read_csv {median_seconds(lambda: pd.read_csv(path), 3):.3f} s"
    if path.suffix == ".npz":
        return f"numpy.load and one pass {median_seconds(lambda: sum_arrays(path), 3):.3f} s"
    return ""


def convert(source: Path, ending: str) -> Path:
    path = source.with_suffix(f".{ending}")
    if ending == "shuffled.csv":
        header, *rows = convert(source, "csv").read_bytes().splitlines(keepends=True)
        path.write_bytes(header + b"".join(rows[k] for k in np.random.default_rng(0).permutation(len(rows))))
    elif not path.exists():
        run(HOWARD, "convert", source, "-o", path)
    return path


def time_formats(size: int, endings: list[str], idle_bytes: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "model.npz")
        write_model(source, size)
        for ending in endings:
            path = convert(source, ending)
            seconds, peak = sorted(load(path) for _ in range(3))[1]
            ratio = (peak - idle_bytes) / (size * BYTES_A_TRANSITION)
            print(
                f"{size:>11,} {ending:13}{seconds:7.3f} s {size / seconds / 1e6:6.1f} M/s"
                f" {peak / 1e6:6.0f} MB {ratio:5.1f}x  {describe_peer(path)}",
                flush=True,
            )


def time_start(jdk: Path, folder: Path) -> int:
    """Returns the peak memory of a process with next to no model."""
    model, bare = folder / "ten.csv", folder / "Bare.java"
    rows = (f"{s},run,{s},0.7,{-s}\n{s},run,{min(s + 1, 9)},0.3,{-s}\n{s},fix,0,1,-25\n" for s in range(10))
    model.write_text("state,action,next_state,probability,reward\n" + "".join(rows))
    bare.write_text("class Bare { public static void main(String[] a) { System.out.println(1); } }")
    run(jdk / "javac", bare)
    commands = [(HOWARD, "solve", model, "--discount=0.9"), (jdk / "java", "-cp", folder, "Bare")]
    turns = [[median_seconds(partial(run, *command), 1) for command in commands] for _ in range(21)]
    ours, jvm = np.median(turns, axis=0)
    idle_bytes = load(model)[1]
    print(f"start: ten states {ours:.3f} s, {idle_bytes / 1e6:.0f} MB; a bare JVM {jvm:.3f} s; {ours / jvm:.1f}x")
    return idle_bytes


def time_exploring(folder: Path, size: int) -> None:
    rates = run_java("Walk", folder, size)
    cold, *warm = (float(rate) / 1e6 for rate in rates.split())
    print(f"exploring {size:,} transitions: {cold:.1f} M/s cold, {statistics.median(warm):.1f} M/s warm")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10**5, 10**7])
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=FORMATS)
    args = parser.parse_args()
    jdk = launcher_jdk()
    with tempfile.TemporaryDirectory() as folder:
        idle_bytes = time_start(jdk, Path(folder))
        time_exploring(Path(folder), max(args.sizes))
    print("transitions, format, median load of 3 fresh processes, rate, peak memory, its growth over the model's size")
    for size in args.sizes:
        time_formats(size, args.formats, idle_bytes)


if __name__ == "__main__":
    main()
