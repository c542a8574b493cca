"""A model with a question and its right answer. Models and answers are made once, and kept under target/."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from race import CACHE, reference
from race.families import Family
from race.pairs import Array, Model

GAIN_SECONDS = 20
"""The time that the reference has to find a gain."""


@dataclass(frozen=True)
class Case:
    name: str
    path: Path
    objective: dict[str, str | bool]
    """howard's options, by name."""
    states: Array
    truth: Array
    """The values of `states`."""

    @property
    def allowed_error(self) -> Array:
        return reference.allowed_error(self.truth, floor=0 if self.objective.get("criterion") == "reach" else 1)

    def is_right(self, values: Array) -> bool:
        slack = 1 + 1 / reference.MARGIN
        return bool(np.isclose(values[self.states], self.truth, rtol=0, atol=slack * self.allowed_error).all())


def name(family: Family, shuffled: bool) -> str:
    return family.__name__ + ("-renumbered" if shuffled else "")


@dataclass(frozen=True)
class Maker:
    """Makes the cases of the families: each as it is numbered, or with its states numbered at random."""

    seed: int
    scale: float
    discount: float | None

    def discounted(self, family: Family, shuffled: bool) -> Case:
        path = self.model(family, shuffled=False)
        known = path.with_suffix(".values.npy")
        if not known.exists():
            np.save(known, reference.discounted(Model.load(path)))
        return self._case(family, shuffled, {}, np.load(known))

    def average(self, family: Family, shuffled: bool) -> Case | None:
        path = self.model(family, shuffled=False)
        known, failed = path.with_suffix(".gain.npy"), path.with_suffix(f".no-gain-in-{GAIN_SECONDS}s")
        if not known.exists():
            gain = None if failed.exists() else reference.average(Model.load(path), GAIN_SECONDS)
            if gain is None:
                failed.touch()
                return None
            np.save(known, gain)
        return self._case(family, shuffled, {"criterion": "average", "discount": "1"}, np.load(known))

    def _case(self, family: Family, shuffled: bool, objective: dict[str, str | bool], truth: Array) -> Case:
        states = self._numbers(truth.size) if shuffled else np.arange(truth.size)
        return Case(name(family, shuffled), self.model(family, shuffled), objective, states, truth)

    def _numbers(self, states: int) -> Array:
        return np.random.default_rng([self.seed, 1]).permutation(states)

    def model(self, family: Family, shuffled: bool) -> Path:
        folder = CACHE / f"seed-{self.seed}-scale-{self.scale:g}-discount-{self.discount}"
        path = folder / f"{name(family, shuffled)}.npz"
        if not path.exists():
            folder.mkdir(parents=True, exist_ok=True)
            model = family(self.scale, np.random.default_rng(self.seed))
            if shuffled:
                model = model.renumbered(self._numbers(model.states))
            model.save(path, model.discount if self.discount is None else self.discount)
        return path


def prism(folder: Path, least_states: int) -> Iterator[Case]:
    """The PRISM explicit models that a folder's expected.json lists."""
    for entry in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        path, values = folder / entry["file"], entry.get("values", {})
        if ".tra" in path.suffixes and entry["states"] >= least_states:
            states, truth = np.array(list(values), int), np.array(list(values.values()), float)
            yield Case(path.name.partition(".tra")[0], path, entry["options"], states, truth)
