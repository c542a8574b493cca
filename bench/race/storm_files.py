"""PRISM's explicit files and howard's objectives, as Storm reads them. The two dialects differ in their headers."""

import gzip
import re
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import stormpy


def query(objective: dict[str, Any]) -> str:
    operator = {"reach": "P", "total": "R"}[objective["criterion"]]
    path = f'!"{objective["avoid"]}" U' if "avoid" in objective else "F"
    return f'{operator}{"min" if objective.get("minimize") else "max"}=? [{path} "{objective["target"]}"]'


def load(transitions: Path) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        files = {}
        for role, suffix, translate in [
            ("transitions", ".tra", _transitions),
            ("labeling", ".lab", _labels),
            ("state_rewards", ".srew", _rewards),
            ("transition_rewards", ".trew", _rewards),
        ]:
            source = transitions.with_name(transitions.name.replace(".tra", suffix))
            if source.exists():
                files[role] = Path(folder, role)
                with (gzip.open if source.suffix == ".gz" else open)(source, "rt") as text:
                    lines = (line for line in text if line.strip() and not line.startswith("#"))
                    files[role].write_text("\n".join(translate(lines)) + "\n")
        model = stormpy.build_model_from_explicit(**files)
    model.reduce_to_state_based_rewards()
    return model


def _transitions(lines: Iterator[str]) -> Iterator[str]:
    yield "mdp"
    for line in islice(lines, 1, None):
        yield " ".join(line.split()[:4])


def _labels(lines: Iterator[str]) -> Iterator[str]:
    names = dict(re.findall(r'(\d+)="(\w+)"', next(lines)))
    yield from ("#DECLARATION", " ".join(names.values()), "#END")
    for line in lines:
        state, numbers = line.split(":")
        yield " ".join([state, *(names[number] for number in numbers.split())])


def _rewards(lines: Iterator[str]) -> Iterator[str]:
    return (line.strip() for line in islice(lines, 1, None))
