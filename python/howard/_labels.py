"""The user's own objects for states or actions, and their numbers."""

import operator
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from howard._errors import ModelError


class Labels:
    def __init__(self, kind: str, items: Sequence[Any], names: Sequence[str] | None) -> None:
        """The names are what Java calls the items; None if those are the numbers from 0."""
        self.kind = kind
        self.items = items
        self.names = names

    @classmethod
    def numbered(cls, kind: str, count: int) -> Labels:
        return cls(kind, range(count), None)

    @classmethod
    def read(cls, kind: str, names: int | list[str]) -> Labels:
        """From Java's names, or their count if they are the numbers."""
        return cls.numbered(kind, names) if isinstance(names, int) else cls(kind, (texts := tuple(names)), texts)

    @classmethod
    def restored(cls, kind: str, items: Sequence[Any], names: int | list[str]) -> Labels:
        if isinstance(items, range):
            return cls(kind, items, None)
        return cls(kind, items, list(map(str, range(names))) if isinstance(names, int) else names)

    @classmethod
    def of(cls, kind: str, items: Iterable[Hashable]) -> Labels:
        """From distinct objects."""
        own = tuple(items)
        # Text that UTF-8 cannot hold would not come back from Java as it went.
        names = [str(item).encode(errors="backslashreplace").decode() for item in own]
        if len(set(names)) < len(names):
            names = [f"{name} #{number}" for number, name in enumerate(names)]
        return cls(kind, own, names)

    def __len__(self) -> int:
        return len(self.items)

    def for_java(self) -> int | Sequence[str]:
        return len(self) if self.names is None else self.names

    def find(self, item: object) -> int | None:
        try:
            if self.names is not None:
                return self._numbers.get(item)
            number = operator.index(item)  # type: ignore[arg-type]
        except TypeError:
            return None
        return number if 0 <= number < len(self) else None

    def number(self, item: object) -> int:
        number = self.find(item)
        if number is None:
            some = ", ".join(map(repr, self.items[:5])) + (", ..." if len(self) > 5 else "")
            raise ModelError(f"the model has no {self.kind} {item!r}; it has {some}")
        return number

    def numbers(self, items: Iterable[object]) -> NDArray[np.int32]:
        """From labels, or from an array that is True at the wanted ones."""
        if isinstance(items, np.ndarray) and items.dtype == bool and items.shape == (len(self),):
            return np.flatnonzero(items).astype(np.int32)
        return np.fromiter(map(self._listed, items), np.int32)

    def name(self, number: int) -> str:
        return str(number) if self.names is None else self.names[number]

    def has(self, name: str | None) -> bool:
        """Whether Java calls one of the items so."""
        if self.names is None:
            return name is not None and name.isdecimal() and int(name) < len(self)
        return name in self._by_name

    def named(self, name: str) -> Any:
        """The item that Java calls so, or else the text itself."""
        if not self.has(name):
            return name
        return int(name) if self.names is None else self._by_name[name]

    def at(self, numbers: NDArray[np.integer[Any]]) -> list[Any]:
        """The items with these numbers, and None for -1."""
        return [None if number < 0 else self.items[number] for number in numbers.tolist()]

    def _listed(self, item: object) -> int:
        """True equals 1, so a list that is meant as a mask would name the items 0 and 1."""
        number = self.number(item)
        if isinstance(item, bool | np.bool_) and not isinstance(self.items[number], bool | np.bool_):
            raise ModelError(f"{item} is no {self.kind}; give a mask as a NumPy array of the shape ({len(self)},)")
        return number

    @cached_property
    def _numbers(self) -> dict[object, int]:
        return {item: number for number, item in enumerate(self.items)}

    @cached_property
    def _by_name(self) -> dict[str, Any]:
        return dict(zip(self.names or (), self.items, strict=True))
