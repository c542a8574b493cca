"""What each device of the method `auto` gains: python bench/ablate.py [--only REGEX] [--devices REGEX]

The product has no switches. This compiles a copy of core in which each device has one, and times the families with it.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

from race import CACHE, ROOT
from race.cases import Maker, name
from race.families import ADDED, STANDARD

DEVICES = {
    "Inexact evaluation": ("iterate/AutoSchedule", "reduction = mayChange", "reduction = mayChange && ON"),
    "Shared rows": ("sparse/Choices", "rows.count < 0.8 * pairs()", "rows.count < 0.8 * pairs() && ON"),
    "Lumping": ("evaluate/Evaluators", "choices.sharesRows()", "choices.sharesRows() && ON"),
    "Skipped rows": ("operator/RowExpectations", "* choices.pairs() + 1000", "* choices.pairs() + 1000 && ON"),
    "Combined sweeps": ("evaluate/ConjugateResiduals", "LENGTH * chain.states", "LENGTH * chain.states && ON"),
    "Action elimination": ("operator/ActionElimination", "8L * choices.rows.count", "8L * choices.rows.count && ON"),
    "Aggregation": (
        "evaluate/KrylovEvaluator",
        "double digits =",
        "paceOfCycles = paceOfSweeps > MOST_SWEEPS_A_DIGIT && !ON ? 1e9 : paceOfCycles; double digits =",
    ),
    "Packed rows": ("sparse/PolicyRows", "&& !choices.sharesRows()", "&& !choices.sharesRows() && ON"),
    "Backward search": ("iterate/AutoSchedule", "&& maySearch", "&& maySearch && ON"),
    "Gauss-Seidel improvement": ("iterate/AutoSchedule", "isProgressSlow()))", "isProgressSlow()) && ON)"),
    "Threads": ("sparse/WorkerPool", "this.threads = threads", "this.threads = ON ? threads : 1"),
    "Vector instructions": ("sparse/DotProducts", "faster == null ?", "faster == null || !ON ?"),
}
"""By device: its file, a text that stands there once, and what replaces it. ON is false while it is switched off."""

SWITCH = """package dev.howard;
public final class Switch {
    private static final java.util.Properties PROPERTIES = System.getProperties();
    public static boolean on(String device, String used) {
        if (PROPERTIES.get(used) == null) PROPERTIES.put(used, "");
        return !device.equals(PROPERTIES.get("off"));
    }
}"""


def patched_core(libraries: Path) -> Path:
    work = CACHE / "ablation"
    shutil.rmtree(work, ignore_errors=True)
    source = shutil.copytree(ROOT / "core/src/main/java", work / "source") / "dev/howard"
    (source / "Switch.java").write_text(SWITCH, encoding="utf-8")
    for device, (file, old, new) in DEVICES.items():
        path = source / f"{file}.java"
        text = path.read_text(encoding="utf-8")
        if text.count(old) != 1:
            raise SystemExit(f"{file} has '{old}' {text.count(old)} times: update the device '{device}'")
        switch = f'dev.howard.Switch.on("{device}", "used.{device}")'
        path.write_text(text.replace(old, re.sub(r"\bON\b", switch, new)), encoding="utf-8")
    subprocess.run(
        ["javac", "-p", next(libraries.glob("jspecify*")), "-d", work / "classes", *work.rglob("*.java")], check=True
    )
    return work / "classes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="the families whose names match")
    parser.add_argument("--devices", default="", help="the devices whose names match")
    parser.add_argument("--criterion", choices=["discounted", "average"], default="discounted")
    parser.add_argument("--scalar", action="store_true", help="without the Vector API, as a library user has it")
    options = parser.parse_args()
    subprocess.run([ROOT / "howard", "--version"], check=True, stdout=subprocess.DEVNULL)
    builds = ROOT / "target/launcher"
    libraries = builds / (builds / "current").read_text(encoding="utf-8").strip() / "lib"
    java = ["java", "-XX:+UseParallelGC", "-Xms4g", "-cp", f"{patched_core(libraries)}:{libraries}/*"]
    java += [] if options.scalar else ["--add-modules=jdk.incubator.vector"]
    devices = [device for device in DEVICES if re.search(options.devices, device)]
    print("| model |", " | ".join(devices), "|\n|---|" + "--:|" * len(devices))
    for shuffled in (False, True):
        for family in STANDARD + ADDED:
            if re.search(options.only, name(family, shuffled)):
                model = Maker(seed=0, scale=1, discount=None).model(family, shuffled)
                command = [*java, str(ROOT / "bench/Ablation.java"), str(model)]
                command += [options.criterion, *devices]
                ratios = subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).split()
                print(f"| {name(family, shuffled)} |", " | ".join(f"{float(x):.2f}" for x in ratios), "|", flush=True)


if __name__ == "__main__":
    main()
