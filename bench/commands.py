"""Time each command, and its library call, on a small, a usual and a ten-times model. Prints a Markdown table."""

import argparse
import contextlib
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import fleet
from process import HOWARD, Usage, measure, run, run_java

MODEL = "model.csv --discount 0.95"
CONVERTED = ["npz", "tra", "drn", "umb"]
ANSWERS = ["csv", "json", "npz", "parquet", "txt"]
READ = ["model.csv", "model.csv.gz", "shuffled.csv", "semicolons.csv", "columns.csv"] + [
    f"model.{ending}" for ending in ["parquet", "xlsx", "json", "mdp", *CONVERTED]
]

# By the name that Calls.java knows it by, the arguments of each job.
JOBS = {
    **{f"read {name}": f"solve {name} --discount 0" for name in READ},
    "read with rewards.csv": "solve model.csv --rewards rewards.csv --discount 0",
    "build Inventory.java": "solve Inventory.java --set capacity={capacity} --discount 0",
    "solve discounted": f"solve {MODEL}",
    "solve total": "solve model.csv --criterion total --target sold",
    "solve reach": "solve model.csv --criterion reach --target sold --avoid scrapped",
    "solve average": "solve model.csv --criterion average",
    "solve horizon": "solve model.csv --horizon 100",
    **{f"write out.{ending}": f"solve {MODEL} -o out.{ending}" for ending in ANSWERS},
    **{f"evaluate answer.{ending}": f"evaluate {MODEL} --policy answer.{ending}" for ending in ANSWERS[:3]},
    "evaluate uniform": f"evaluate {MODEL} --policy uniform",
    "compare": f"evaluate {MODEL} --policy always:work --compare",
    "improve": f"improve {MODEL} --policy always:work",
    "check": "check model.csv",
    **{f"convert out.{ending}": f"convert model.csv -o out.{ending}" for ending in ["csv", "parquet", *CONVERTED]},
    "fit": "fit log.csv -o out.csv",
    "explain": f"explain {MODEL} -o out.csv",
    "simulate": f"simulate {MODEL}",
    "sweep": "sweep model.csv --over discount=0.5,0.8,0.9,0.95,0.99",
    "report": f"solve {MODEL} --report out.html",
}


@dataclass(frozen=True)
class Column:
    title: str
    commands: dict[str, Usage]
    calls: dict[str, float]

    def cells(self, job: str) -> list[str]:
        if job not in self.commands:
            return ["", "", ""]
        usage = self.commands[job]
        return [f"{usage.seconds:.2f}", f"{usage.peak_bytes / 1e6:.0f}", f"{self.calls[job] * 1e3:.1f}"]


def prepare(states: int, folder: Path) -> int:
    rows = fleet.write(states, folder)
    (folder / "Inventory.java").write_text(run(HOWARD, "examples", "inventory", "--source"))
    for ending in CONVERTED:
        measure(HOWARD, "convert", "model.csv", "-o", f"model.{ending}")
    for ending in ANSWERS[:3]:
        measure(HOWARD, "solve", *MODEL.split(), "-o", f"answer.{ending}")
    return rows


def time_jobs(states: int, jobs: list[str]) -> Column:
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        folder = Path(name)
        rows = prepare(states, folder)
        # The inventory has about capacity^4 / 24 transitions.
        capacity = round((24 * rows) ** 0.25)
        possible = [job for job in jobs if "xlsx" not in job or (folder / "model.xlsx").exists()]
        commands = {}
        for job in possible:
            commands[job] = measure(HOWARD, *JOBS[job].format(capacity=capacity).split())
            print(f"{states:,} states, {job}: {commands[job].seconds:.2f} s", file=sys.stderr)
        calls = map(float, run_java("Calls", folder, capacity, *possible).split())
        return Column(f"{states:,} states, {rows:,} rows", commands, dict(zip(possible, calls, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--states", type=int, nargs="+", default=[100, 10_000, 100_000], help="multiples of 50")
    parser.add_argument("--only", default="", metavar="REGEX", help="the jobs to time")
    args = parser.parse_args()
    jobs = [job for job in JOBS if re.search(args.only, job)]
    columns = [time_jobs(states, jobs) for states in args.states]
    print("| Job |" + "".join(f" {column.title}: command, s | peak, MB | call, ms |" for column in columns))
    print("|---|" + "--:|" * 3 * len(columns))
    for job in jobs:
        print("|", " | ".join([job, *(cell for column in columns for cell in column.cells(job))]), "|")


if __name__ == "__main__":
    main()
