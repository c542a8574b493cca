"""A line that says how far long work has come, at a terminal or in a notebook. Anything else gets nothing."""

import math
import os
import sys
import time
from collections.abc import Callable
from typing import Self

DELAY_SECONDS = 0.7
PERIOD_SECONDS = 0.2


class Progress:
    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._started = time.monotonic()
        self._due = self._started + DELAY_SECONDS
        self._width = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._write("")

    def show(self, rounds_and_bound: Callable[[], tuple[int, float | str]]) -> None:
        now = time.monotonic()
        if now < self._due or not is_watched():
            return
        self._due = now + PERIOD_SECONDS
        rounds, bound = rounds_and_bound()
        proven = f"bound {bound:.1e}" if math.isfinite(float(bound)) else "no bound yet"
        text = f"howard: {self._activity}, {now - self._started:.0f} s"
        self._write(f"{text}: round {rounds}, {proven}" if rounds else text)

    def _write(self, text: str) -> None:
        # A notebook knows the carriage return, but not the code that wipes a line.
        print(f"\r{text:{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)


def is_watched() -> bool:
    if type(sys.stderr).__module__.startswith("ipykernel"):
        return True
    return sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
