"""Runs howard, and programs on its library, and measures them."""

import os
import re
import resource
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent
HOWARD = BENCH.parent / "howard"


@dataclass(frozen=True, order=True)
class Usage:
    seconds: float
    peak_bytes: int
    output: str


def run(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True)


def measure(*command: object) -> Usage:
    """A process inherits the peak memory of the one that starts it, so this module does, as a small script."""
    output, _, figures = run(sys.executable, __file__, *command).rstrip().rpartition("\n")
    seconds, peak = figures.split()
    return Usage(float(seconds), int(peak), output)


def launcher_jdk() -> Path:
    """The folder of the programs of the JDK that the launcher picks. This also has howard built."""
    options = {**os.environ, "HOWARD_JAVA_OPTS": "-XshowSettings:properties"}
    settings = subprocess.run([HOWARD, "--version"], env=options, capture_output=True, text=True, check=True).stderr
    return Path(re.findall(r"java\.home = (.*)", settings)[0], "bin")


def run_java(program: str, folder: Path, *arguments: object) -> str:
    """Compiles a program of this folder into another, and runs it on howard's jars."""
    jdk = launcher_jdk()
    builds = BENCH.parent / "target" / "launcher"
    build = builds / (builds / "current").read_text().strip()
    path = f"{build / 'howard.jar'}{os.pathsep}{folder}"
    run(jdk / "javac", "-cp", path, "-d", folder, BENCH / f"{program}.java")
    options = f"@{build / 'jvm.options'}"
    return run(jdk / "java", options, "--enable-native-access=ALL-UNNAMED", "-cp", path, program, *arguments)


if __name__ == "__main__":
    start = time.perf_counter()
    done = subprocess.run(sys.argv[1:], stderr=subprocess.PIPE, text=True, check=False)
    elapsed = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr)
    print(
        f"\n{elapsed}",
        resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024),
    )
