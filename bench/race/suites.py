"""What is set against what. Each suite yields tables."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from race import cases
from race.cases import Case, Maker
from race.families import ADDED, STANDARD, Family
from race.table import Row, table
from race.timing import Timing, time_howard, time_peers

OTHER_SETTINGS = [
    "--evaluation sweep",
    "--evaluation in-place",
    "--evaluation krylov",
    "--evaluation direct",
    "--method policy",
    "--method modified --sweeps 20",
    "--method modified --sweeps 100",
    "--method modified --sweeps 20 --evaluation in-place",
    "--method value",
    "--method async",
]


@dataclass(frozen=True)
class Suites:
    launcher: Path
    maker: Maker
    wanted: Callable[[str], object]
    """Whether to run the model of some name."""
    limit: float

    def discounted(self) -> Iterator[str]:
        for title, models in self._groups():
            rows = [self._race(self.maker.discounted(*model), ["quantecon", "mdpsolver"], True) for model in models]
            yield table(f"Discounted: {title}", rows, ["solve", "whole"])

    def average(self) -> Iterator[str]:
        for title, models in self._groups():
            rows = []
            for model in models:
                case = self.maker.average(*model)
                rows.append(self._race(case, ["mdpsolver"]) if case else Row(cases.name(*model), None, []))
            yield table(f"Average reward: {title}", rows, ["solve"])

    def prism(self, folder: Path, least_states: int) -> Iterator[str]:
        rows = [self._race(case, ["stormpy"]) for case in cases.prism(folder, least_states) if self.wanted(case.name)]
        yield table("Reachability and total reward", rows, ["solve"])

    def settings(self) -> Iterator[str]:
        rows = []
        for case in self._all_discounted():
            ours = self._start(case)()
            assert ours
            rivals = [time_howard(self.launcher, case, other, to_beat=ours) for other in OTHER_SETTINGS]
            rows.append(Row(case.name, ours, [rival for rival in rivals if rival]))
        yield table("`auto` against howard's other settings", rows, ["solve"])

    def threads(self) -> Iterator[str]:
        rows = []
        for case in self._all_discounted():
            two, one = map(self._start(case), ["--threads 2", "--threads 1"])
            assert one
            rows.append(Row(case.name, two, [one]))
        yield table("Two threads against one", rows, ["solve"])

    def _start(self, case: Case) -> Callable[..., Timing | None]:
        print(case.name, file=sys.stderr)
        return partial(time_howard, self.launcher, case)

    def _race(self, case: Case, peers: list[str], whole_counts: bool = False) -> Row:
        ours = self._start(case)(processes=3 if whole_counts else 1)
        return Row(case.name, ours, time_peers(peers, case, self.limit, whole_counts))

    def _all_discounted(self) -> Iterator[Case]:
        return (self.maker.discounted(*model) for _, models in self._groups() for model in models)

    def _groups(self) -> Iterator[tuple[str, list[tuple[Family, bool]]]]:
        standard = [(family, False) for family in STANDARD]
        others = [(family, False) for family in ADDED] + [(family, True) for family in STANDARD + ADDED]
        for title, models in [("the standard families", standard), ("the added and renumbered families", others)]:
            if chosen := [model for model in models if self.wanted(cases.name(*model))]:
                yield title, chosen
