"""Requests to Java and their replies, and the objects that Java keeps between them."""

import atexit
import itertools
import json
import os
import threading
import weakref
from contextlib import suppress
from functools import partial
from numbers import Number
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from howard._errors import ModelError, failure
from howard._jvm import Bytes, EmbeddedJvm, has_a_jvm, is_address_space_limited
from howard._progress import Progress

if TYPE_CHECKING:
    from howard._separate import SeparateJvm

type Reply = dict[str, Any]

MAX_CANCEL_SECONDS = 0.2
DECODER = json.JSONDecoder()


class Keeper(Protocol):
    def _prepare_for_fork(self) -> None:
        """Fetches what a process without this JVM would need."""


class Link:
    """This process's way to Java. A forked child makes its own."""

    def __init__(self) -> None:
        self.dropped: list[int] = []
        self._jvm: EmbeddedJvm | SeparateJvm | None = None
        self._starting = threading.Lock()

    @property
    def jvm(self) -> EmbeddedJvm | SeparateJvm:
        if self._jvm is None:
            with self._starting:
                self._jvm = self._jvm or self._start()
        return self._jvm

    def leave(self) -> None:
        if isinstance(self._jvm, EmbeddedJvm):
            self._jvm.leave()

    def quieten(self) -> None:
        if isinstance(self._jvm, EmbeddedJvm):
            self._jvm.quieten()

    @staticmethod
    def _start() -> EmbeddedJvm | SeparateJvm:
        global _embedded
        if _embedded or has_a_jvm() or is_address_space_limited() or os.environ.get("HOWARD_SEPARATE_JVM") == "1":
            from howard._separate import SeparateJvm

            return SeparateJvm()
        _embedded = True
        return EmbeddedJvm()


class Handle:
    """Names what Java keeps of a request. When it is collected, the next request lets that go."""

    __slots__ = ("link", "number")

    def __init__(self) -> None:
        self.link = _link
        self.number = next(_numbers)

    def __del__(self) -> None:
        self.link.dropped.append(self.number)

    @property
    def is_live(self) -> bool:
        return self.link is _link


_link = Link()
_embedded = False
_numbers = itertools.count(1)
_keepers: weakref.WeakValueDictionary[int, Keeper] = weakref.WeakValueDictionary()


def register(keeper: Keeper, handle: Handle) -> None:
    _keepers[handle.number] = keeper


def _before_fork() -> None:
    for reference in _keepers.valuerefs():
        if (keeper := reference()) is not None:
            with suppress(MemoryError):  # Only a child that uses it need fail.
                keeper._prepare_for_fork()
    _link.leave()


def _after_fork() -> None:
    global _link
    _link = Link()


atexit.register(lambda: _link.quieten())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork)


def call(op: str, request: dict[str, Any], keep: Handle | None = None, *, quick: bool = False) -> Reply:
    """Runs an operation of dev.howard.bridge.Operations. One that is quick takes no time worth interrupting."""
    link = _link
    jvm = link.jvm
    job = keep.number if keep else next(_numbers)
    lent: list[NDArray[Any]] = []
    encoder = json.JSONEncoder(check_circular=False, default=partial(encode, lent))
    text = encoder.encode({"op": op, "quick": quick, **request})
    if link.dropped:
        dropped, link.dropped = link.dropped, []
        text = f'{text[:-1]},"drop":{dropped}}}'
    try:
        data = jvm.start(job, text.encode(), lent)
        if data is None:
            with Progress(op) as progress:
                while (data := jvm.wait(job)) is None:
                    progress.show(lambda: call("progress", {"job": job}, quick=True)["progress"])
    except BaseException:
        # Java may be busy with one huge array. The thread keeps what was lent until Java has let go of it.
        canceller = threading.Thread(target=lambda: (jvm.cancel(job), lent), daemon=True)
        canceller.start()
        canceller.join(MAX_CANCEL_SECONDS)
        raise
    reply = decode(data)
    if "error" in reply:
        raise failure(reply["error"], reply["message"], reply.get("faults", []))
    return reply


def encode(lent: list[NDArray[Any]], item: object) -> object:
    if isinstance(item, np.ndarray) and item.ndim:
        array = readable(item)
        lent.append(array)
        described = array.__array_interface__
        return {"address": described["data"][0], "type": described["typestr"], "shape": described["shape"]}
    if isinstance(item, Handle):
        return item.number
    if isinstance(item, np.generic | np.ndarray):
        return float(item) if item.dtype.kind == "f" else item.item()
    if isinstance(item, Number):
        return str(item)  # A Decimal or a Fraction, with all of its digits.
    if isinstance(item, os.PathLike):
        return os.fsdecode(item)
    raise ModelError(f"howard cannot use {item!r} here; give a number or text")


def readable(array: NDArray[Any]) -> NDArray[Any]:
    """The array itself if Java can read it where it lies, and otherwise a copy that it can."""
    dtype = array.dtype
    if dtype.kind not in "biuf":
        raise ModelError(f"howard cannot use an array of {dtype} here; give real numbers")
    if dtype.itemsize > 8 or not dtype.isnative:
        return np.ascontiguousarray(array, np.float64 if dtype.itemsize > 8 else dtype.newbyteorder("="))
    return array if array.flags.c_contiguous else np.ascontiguousarray(array)


def decode(data: Bytes) -> Reply:
    """The layout is that of dev.howard.bridge.Reply. The arrays cannot be changed."""
    memory = data.data.toreadonly()
    reply: Reply = DECODER.raw_decode(str(memory[memory[-8:].cast("q")[0] : -8], "utf-8"))[0]
    for name, dtype, length, place in reply.pop("arrays"):
        reply[name] = np.frombuffer(memory, dtype, length, place)
    return reply


def part(reply: Reply, prefix: str) -> Reply:
    """The results whose names have a prefix, without it."""
    return {name.removeprefix(prefix): value for name, value in reply.items() if name.startswith(prefix)}
