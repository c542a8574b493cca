"""Frames of pandas and polars, and dicts of columns. Java reads them by the rules of any table."""

import itertools
import operator
import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from howard._errors import ModelError
from howard._labels import Labels

SPACE = "".join(map(chr, range(33))) + "\xa0"


class Frame:
    """The columns as Java takes them, and the way back from its names to the objects in their cells."""

    def __init__(self, frame: Any) -> None:
        if type(frame).__name__ == "LazyFrame":
            frame = frame.collect()
        if not isinstance(frame, Mapping) and not hasattr(frame, "columns"):
            raise ModelError(
                f"a table is a DataFrame or a dict of columns, not {type(frame).__name__}; read a file with Mdp.read"
            )
        if any(name is not None for name in getattr(getattr(frame, "index", None), "names", ())):
            frame = frame.reset_index(allow_duplicates=True)
        titled = frame.items() if hasattr(frame, "items") else zip(frame.columns, frame.iter_columns(), strict=True)
        self._columns = [(str(title), *encode(column)) for title, column in titled]
        lengths = {len(values) for _, values, _ in self._columns}
        if len(lengths) != 1:
            raise ModelError(f"a table needs columns of one length, and these have {sorted(lengths)}")
        self.request = {
            "rows": lengths.pop(),
            "columns": [
                {"title": title, "values": values, "texts": None if objects is None else list(map(str, objects))}
                for title, values, objects in self._columns
            ],
        }

    def finite(self) -> list[str]:
        """The titles of the columns that hold finite numbers alone."""
        return [title for title, values, objects in self._columns if is_finite(values, objects)]

    def labels(self, reply: dict[str, Any]) -> tuple[Labels, Labels]:
        """The states and the actions that Java has read. A state of several columns is a tuple."""
        finders = [self._finder(columns) for columns in reply["state_columns"]]
        if len(finders) == 1:
            states = restored("state", reply["states"], finders[0])
        else:
            tuples = (tuple(map(operator.call, finders, parts, strict=True)) for parts in reply["parts"])
            states = Labels("state", tuple(tuples), reply["states"])
        return states, restored("action", reply["actions"], self._finder([reply["action_column"]]))

    def _finder(self, places: list[int]) -> Callable[[str], Any]:
        """What gives the object in some columns that Java has a name for. The first column's is preferred."""
        columns = [self._columns[place] for place in places]
        if all(objects is None and values.dtype.kind != "f" for _, values, objects in columns):
            return int
        cells: dict[str | float, Any] = {}
        found = (distinct(values) if objects is None else objects for _, values, objects in columns)
        for item in dict.fromkeys(itertools.chain.from_iterable(found)):
            known = cells.setdefault(key(item), item)
            if known is not item and not (isinstance(known, str) and isinstance(item, str)):
                raise ModelError(
                    f"{known!r} and {item!r} are written alike, in or beside the column {columns[0][0]!r}; give both"
                    " one type"
                )
        return partial(find, cells)


def restored(kind: str, names: int | list[str], finder: Callable[[str], Any]) -> Labels:
    texts = list(map(str, range(names))) if isinstance(names, int) else names
    items = tuple(map(finder, texts))
    is_numbered = isinstance(names, int) and all(type(item) is int for item in items)
    return Labels.numbered(kind, len(items)) if is_numbered else Labels(kind, items, texts)


def encode(column: Any) -> tuple[NDArray[Any], Sequence[Any] | None]:
    """The numbers of a column; or the places of its objects, with -1 where one is missing, and those objects."""
    if not isinstance(column, list | tuple) and not is_of_objects(column):
        values = np.asarray(column)
        if values.ndim != 1:
            raise ModelError(f"a column has one axis, not the shape {values.shape}")
        if values.dtype.kind in "iuf" and values.dtype != np.uint64:
            return values, None
    if hasattr(column, "factorize"):
        with suppress(TypeError):
            places, objects = column.factorize()
            return places, objects.tolist()
    items = column.to_list() if hasattr(column, "to_list") else column.tolist() if hasattr(column, "tolist") else column
    if len(items) and all(type(item) is float for item in items):
        return np.array(items), None
    try:
        found = dict.fromkeys(items)
    except TypeError:
        found = dict.fromkeys(items := list(map(frozen, items)))
    numbers = {item: place for place, item in enumerate(item for item in found if not is_missing(item))}
    return np.fromiter((numbers.get(item, -1) for item in items), np.int32, len(items)), list(numbers)


def is_finite(values: NDArray[Any], objects: Sequence[Any] | None) -> bool:
    if objects is None:
        return bool(np.isfinite(values).all())
    return all(type(item) in (int, float) and abs(item) < 1e308 for item in objects) and bool((values >= 0).all())


def is_of_objects(column: Any) -> bool:
    """Whether NumPy's array of it would lose something: pandas' own types, and polars' whole numbers with gaps."""
    if hasattr(column, "null_count"):
        return not column.dtype.is_float() and bool(column.null_count() or not column.dtype.is_integer())
    return not isinstance(getattr(column, "dtype", None), np.dtype)


def frozen(item: Any) -> Hashable:
    """A label must be fit to be a key, so a list or an array becomes a tuple, and a dict or a set its text."""
    if isinstance(item, list | tuple | np.ndarray):
        return tuple(map(frozen, item.tolist() if isinstance(item, np.ndarray) else item))
    return item if isinstance(item, Hashable) else str(item)


def is_missing(item: Hashable) -> bool:
    return item is None or (isinstance(item, float | np.floating) and bool(np.isnan(item)))


def distinct(values: NDArray[Any]) -> list[Any]:
    found = np.unique(values[~np.isnan(values)] if values.dtype.kind == "f" else values)
    # A float32 is named by its own shortest digits, which Python's float would lose.
    return list(found) if found.dtype.kind == "f" and found.dtype.itemsize < 8 else found.tolist()


def key(item: object) -> str | float:
    """Java trims a cell, takes all Unicode spellings for one, and has its own way to write a float."""
    if isinstance(item, float | np.floating):
        return str(int(item)) if item.is_integer() and abs(float(item)) < 1e15 else float(str(item))
    return unicodedata.normalize("NFC", str(item).strip(SPACE))


def find(cells: dict[str | float, Any], name: str) -> Any:
    if name in cells:
        return cells[name]
    for spelling in (key(name), name.removesuffix(".0")):
        if spelling in cells:
            return cells[spelling]
    try:
        return cells[float(name)]
    except KeyError, ValueError:
        return name
