"""A JVM in a process of its own, for one that cannot hold it: a forked child has only a dead copy of its parent's."""

import json
import os
import signal
import subprocess
import sys
import threading
from multiprocessing.connection import Connection, Pipe
from queue import SimpleQueue
from typing import Any, cast

from numpy.typing import NDArray

from howard._jvm import Bytes, EmbeddedJvm, is_address_space_limited

FRUGAL = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
"""NumPy does no work there, and each thread would reserve memory of its own."""


class SeparateJvm:
    """Has the methods of EmbeddedJvm. Arrays are copied through a socket."""

    def __init__(self) -> None:
        if sys.platform == "win32":
            raise RuntimeError("on Windows, howard needs a process that holds no other JVM")
        self._connection, theirs = Pipe()
        # In a session of its own it does not get the terminal's Ctrl-C. It ends when its input does.
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", "from howard._separate import serve; serve()"],
                stdin=theirs.fileno(),
                env=os.environ | FRUGAL | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                start_new_session=True,
            )
        # One thread has the socket, so that Ctrl-C never leaves a message half sent.
        self._outbox: SimpleQueue[tuple[object, SimpleQueue[object]]] = SimpleQueue()
        threading.Thread(target=self._deliver, name="howard", daemon=True).start()

    def start(self, job: int, request: bytes, lent: list[NDArray[Any]]) -> Bytes | None:
        return self._ask("start", job, request, {address_of(array): array for array in sorted(lent, key=size_of)})

    def wait(self, job: int) -> Bytes | None:
        return self._ask("wait", job)

    def cancel(self, job: int) -> None:
        self._outbox.put((("cancel", job), SimpleQueue()))

    def _ask(self, *message: object) -> Bytes | None:
        inbox: SimpleQueue[object] = SimpleQueue()
        self._outbox.put((message, inbox))
        answer = inbox.get()
        if isinstance(answer, Exception):
            raise answer
        return cast(Bytes | None, answer)

    def _deliver(self) -> None:
        while True:
            self._exchange(*self._outbox.get())

    def _exchange(self, message: object, inbox: SimpleQueue[object]) -> None:
        try:
            self._connection.send(message)
            inbox.put(self._connection.recv())
        except OSError, EOFError:
            code = self._process.wait()
            lacked_memory = is_address_space_limited() or code == -signal.SIGKILL
            kind = MemoryError if lacked_memory else RuntimeError
            inbox.put(kind(f"the process of howard's Java has ended, with the code {code}"))
        except MemoryError as failure:
            self._process.kill()  # What is left of this message would be taken for the next.
            inbox.put(failure)


def address_of(array: NDArray[Any]) -> int:
    return array.ctypes.data


def size_of(array: NDArray[Any]) -> int:
    """Of arrays that begin at one address, the longest holds the others."""
    return array.nbytes


def moved(request: bytes, copies: dict[int, NDArray[Any]]) -> bytes:
    """The request, with the addresses that its arrays have here."""

    def move(members: dict[str, Any]) -> dict[str, Any]:
        return members | {"address": address_of(copies[members["address"]])} if "address" in members else members

    return json.dumps(json.loads(request, object_hook=move)).encode()


def serve() -> None:
    connection: Connection[object, Any] = Connection(0)
    jvm: EmbeddedJvm | None = None
    lent: dict[int, dict[int, NDArray[Any]]] = {}
    try:
        while True:
            step, job, *rest = connection.recv()
            answer: object = None
            try:
                jvm = jvm or EmbeddedJvm()
                if step == "start":
                    lent[job] = rest.pop()
                    answer = jvm.start(job, moved(rest.pop(), lent[job]), [])
                else:
                    answer = getattr(jvm, step)(job)
            except (MemoryError, RuntimeError) as failure:
                answer = failure
            if step == "cancel" or not isinstance(answer, Exception | None):
                lent.pop(job, None)
            connection.send(answer)
    except OSError, EOFError:
        os._exit(0)
