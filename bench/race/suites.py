"""What is set against what. Each suite yields tables."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from race import cases
from race.cases import Case, Maker
from race.families import ADDED, STANDARD, Family
from race.table import Row, table
from race.timing import WARM_UP, time_call, time_command, time_peers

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
    rivals: list[str]
    """Of the discounted suite."""

    def discounted(self) -> Iterator[str]:
        for title, models in self._groups():
            rows = [self._race(self.maker.discounted(*model), self.rivals, True) for model in models]
            yield table(f"Discounted: {title}", rows, {"call": "warm", "whole": "whole"})

    def average(self) -> Iterator[str]:
        for title, models in self._groups():
            rows = []
            for model in models:
                case = self.maker.average(*model)
                rows.append(self._race(case, ["mdpsolver"]) if case else Row(cases.name(*model), None, []))
            yield table(f"Average reward: {title}", rows, {"call": "warm"})

    def prism(self, folder: Path, least_states: int) -> Iterator[str]:
        rows = [
            Row(announced(case), time_command(self.launcher, case), time_peers(["stormpy"], case, self.limit, False))
            for case in cases.prism(folder, least_states)
            if self.wanted(case.name)
        ]
        yield table("Reachability and total reward", rows, {"solve": "warm"})

    def settings(self) -> Iterator[str]:
        rows = []
        for case in self._all_discounted():
            name, ours = announced(case), time_command(self.launcher, case)
            rivals = [time_command(self.launcher, case, other, to_beat=ours) for other in OTHER_SETTINGS]
            rows.append(Row(name, ours, [rival for rival in rivals if rival]))
        yield table("`auto` against howard's other settings", rows, {"solve": "warm"})

    def threads(self) -> Iterator[str]:
        rows = []
        for case in self._all_discounted():
            name = announced(case)
            two, one = (time_call(case, cores=cores, least_seconds=WARM_UP) for cores in (2, 1))
            rows.append(Row(name, two, [replace(one, name="one thread")]))
        yield table("Two threads against one", rows, {"call": "warm"})

    def again(self) -> Iterator[str]:
        rows = [Row(announced(case), time_call(case, "again"), [time_call(case)]) for case in self._all_discounted()]
        yield table(
            "Solving again after rewards change by up to 1%, against a call from arrays", rows, {"call": "warm"}
        )

    def _race(self, case: Case, peers: list[str], whole_counts: bool = False) -> Row:
        return Row(announced(case), time_call(case), time_peers(peers, case, self.limit, whole_counts))

    def _all_discounted(self) -> Iterator[Case]:
        return (self.maker.discounted(*model) for _, models in self._groups() for model in models)

    def _groups(self) -> Iterator[tuple[str, list[tuple[Family, bool]]]]:
        standard = [(family, False) for family in STANDARD]
        others = [(family, False) for family in ADDED] + [(family, True) for family in STANDARD + ADDED]
        for title, models in [("the standard families", standard), ("the added and renumbered families", others)]:
            if chosen := [model for model in models if self.wanted(cases.name(*model))]:
                yield title, chosen


def announced(case: Case) -> str:
    print(case.name, file=sys.stderr)
    return case.name
