"""Results as Markdown."""

import os
import platform
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from statistics import geometric_mean

from race import peers
from race.timing import Timing


@dataclass(frozen=True)
class Row:
    name: str
    ours: Timing | None
    rivals: list[Timing]


def setup(launcher: Path) -> str:
    howard = subprocess.check_output([launcher, "--version"], text=True).strip().replace("\n", ", ")
    packages = ", ".join(f"{name} {version(name)}" for name in [*peers.SETTINGS, "numpy", "scipy"])
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{howard}; Python {platform.python_version()}, {packages}.\n"
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}."
    )


def table(title: str, rows: list[Row], measures: list[str]) -> str:
    """Each measure sets howard against the rival that is best by that measure. Above 1, howard is faster."""
    header = ["model", *(column for m in measures for column in (f"{m}, s", "best rival", "its time", "ratio"))]
    lines = [header, ["---"] * len(header)]
    ratios: dict[str, list[float]] = {measure: [] for measure in measures}
    for row in rows:
        cells = [row.name]
        for measure in measures:
            if row.ours is None:
                cells += ["", "no reference", "", ""]
            elif not row.rivals:
                cells += [f"{getattr(row.ours, measure):.3g}", "none", "", ""]
            else:
                ours = getattr(row.ours, measure)
                rival = min(row.rivals, key=attrgetter(measure))
                theirs = getattr(rival, measure)
                label, sign = (f"`{rival.name}`", "") if rival.finished else (rival.name, "> ")
                ratios[measure].append(theirs / ours)
                cells += [f"{ours:.3g}", label, f"{sign}{theirs:.3g}", f"{sign}{theirs / ours:.2f}"]
        lines.append(cells)
    if all(ratios.values()):
        lines.append(_summary("geometric mean", map(geometric_mean, ratios.values())))
        lines.append(_summary("worst", map(min, ratios.values())))
    return f"\n### {title}\n\n" + "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _summary(name: str, ratios: Iterable[float]) -> list[str]:
    return [f"**{name}**", *(cell for ratio in ratios for cell in ("", "", "", f"**{ratio:.2f}**"))]
