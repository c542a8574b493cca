"""Time loading a random model from each format, beside pandas and NumPy. Needs both."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

HOWARD = Path(__file__).resolve().parent.parent / "howard"
ACTIONS, OUTCOMES = 5, 20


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


def howard_seconds(path: Path) -> float:
    """The load time in a fresh process, as howard reports it."""
    answer = subprocess.check_output([str(HOWARD), "solve", str(path), "--discount=0", "--state=0", "--format=json"])
    return float(json.loads(answer)["seconds"]["load"])


def describe_peer(path: Path) -> str:
    start = time.perf_counter()
    if path.suffix == ".csv":
        pd.read_csv(path)
        return f"pandas.read_csv {time.perf_counter() - start:.3f} s"
    if path.suffix == ".npz":
        with np.load(path) as arrays:
            for array in arrays.values():
                array.sum()
        return f"numpy.load and one pass {time.perf_counter() - start:.3f} s"
    return ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10**5, 10**7])
    parser.add_argument("--formats", nargs="+", default=["npz", "csv", "parquet", "tra", "drn", "umb"])
    args = parser.parse_args()
    for size in args.sizes:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "model.npz")
            write_model(source, size)
            for ending in args.formats:
                path = source.with_suffix(f".{ending}")
                if path != source:
                    subprocess.run([str(HOWARD), "convert", str(source), "-o", str(path)], check=True)
                seconds = howard_seconds(path)
                rate = size / seconds / 1e6
                print(f"{size:>11,} {ending:8}{seconds:7.3f} s {rate:6.1f} M/s  {describe_peer(path)}", flush=True)


if __name__ == "__main__":
    main()
