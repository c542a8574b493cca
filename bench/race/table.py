"""Results as Markdown."""

import os
import platform
import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from operator import attrgetter
from pathlib import Path
from statistics import geometric_mean

from race import peers
from race.timing import Timing


@dataclass(frozen=True, order=True)
class Ratio:
    value: float
    is_floor: bool
    """Whether it rests on a rival's time limit."""

    def __str__(self) -> str:
        return f"{'> ' if self.is_floor else ''}{self.value:.2f}"


@dataclass(frozen=True)
class Row:
    name: str
    ours: Timing | None
    rivals: list[Timing]


def setup() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in ["howard-mdp", *peers.SETTINGS, "numpy", "scipy"])
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"Python {platform.python_version()}, {packages}.\n"
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}."
    )


def table(title: str, rows: list[Row], measures: dict[str, str]) -> str:
    """Sets howard against the best rival by each measure: a title, with its field of `Timing`. Above 1, howard is faster."""
    header = ["model", *(column for m in measures for column in (f"{m}, s", "best rival", "its time", "ratio"))]
    lines = [header, ["---"] * len(header)]
    ratios: dict[str, list[Ratio]] = {measure: [] for measure in measures.values()}
    for row in rows:
        cells = [row.name]
        for measure in measures.values():
            if row.ours is None:
                cells += ["", "no reference", "", ""]
            elif not row.rivals:
                cells += [f"{getattr(row.ours, measure):.3g}", "none", "", ""]
            else:
                ours = getattr(row.ours, measure)
                rival = min(row.rivals, key=attrgetter(measure))
                theirs = getattr(rival, measure)
                label, sign = (f"`{rival.name}`", "") if rival.finished else (rival.name, "> ")
                ratios[measure].append(Ratio(theirs / ours, not rival.finished))
                cells += [f"{ours:.3g}", label, f"{sign}{theirs:.3g}", str(ratios[measure][-1])]
        lines.append(cells)
    if all(ratios.values()):
        lines.append(_summary("geometric mean", map(_mean, ratios.values())))
        lines.append(_summary("worst", map(min, ratios.values())))
    return f"\n### {title}\n\n" + "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _mean(ratios: list[Ratio]) -> Ratio:
    return Ratio(geometric_mean(ratio.value for ratio in ratios), any(ratio.is_floor for ratio in ratios))


def _summary(name: str, ratios: Iterable[Ratio]) -> list[str]:
    return [f"**{name}**", *(cell for ratio in ratios for cell in ("", "", "", f"**{ratio}**"))]
