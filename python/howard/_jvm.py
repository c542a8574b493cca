"""A JVM in this process, behind the one function of dev.howard.bridge.Bridge."""

import ctypes
import faulthandler
import locale
import os
import re
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import POINTER, byref, c_char, c_char_p, c_int, c_int64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from howard_runtime import APP, CLASSES, JAVA, embedding_options

type Bytes = NDArray[np.uint8]

# The kinds of step, and what stands in place of a reply's length.
START, WAIT, TAKE, CANCEL, END_ALL = range(5)
RUNNING, OUT_OF_MEMORY = -1, -2

LIBRARY = JAVA / {"win32": "bin/server/jvm.dll", "darwin": "lib/server/libjvm.dylib"}.get(
    sys.platform, "lib/server/libjvm.so"
)
OPTION_VARIABLES = ("HOWARD_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
JNI_VERSION_21 = 0x00150000

# Places in the tables of functions of JNIEnv and of JavaVM, from the JNI specification.
FIND_CLASS, GET_STATIC_METHOD_ID, CALL_STATIC_LONG_METHOD_A = 6, 113, 134
DETACH_CURRENT_THREAD = 5


class Option(ctypes.Structure):
    _fields_ = (("text", c_char_p), ("extra", c_void_p))


class InitArguments(ctypes.Structure):
    _fields_ = (("version", c_int), ("count", c_int), ("options", POINTER(Option)), ("lenient", ctypes.c_bool))


class EmbeddedJvm:
    """Each method returns within a moment, and lets other threads run meanwhile."""

    def __init__(self) -> None:
        self._is_exiting = False
        options = jvm_options()
        try_out(options)
        self._machine, entry = create(options)
        self._step = ctypes.CFUNCTYPE(c_int64, c_int64, c_int64, c_void_p, c_int64)(entry)
        self._keep_faults, self._shares_faults = fault_keeper(), faulthandler.is_enabled()

    def start(self, job: int, request: bytes, lent: list[NDArray[Any]]) -> Bytes | None:
        """The reply, if there is one yet. The request has the addresses of the lent arrays."""
        self._halt_if_exiting()
        if self._shares_faults or faulthandler.is_enabled():
            self._keep_faults()
        return self._take(job, self._step(START, job, request, len(request)))

    def wait(self, job: int) -> Bytes | None:
        return self._take(job, self._step(WAIT, job, None, 0))

    def cancel(self, job: int) -> None:
        """After this, Java no longer reads the arrays that it was lent."""
        self._step(CANCEL, job, None, 0)

    def leave(self) -> None:
        """Detaches this thread until its next call. In a fork it would do so at its end, and wait for a dead JVM."""
        detach(self._machine)

    def quieten(self) -> None:
        """Ends Java's work before the process exits. From now on only the main thread is served."""
        self._is_exiting = True
        self._step(END_ALL, 0, None, 0)

    def _halt_if_exiting(self) -> None:
        """Python is about to halt its daemon threads, and no others are left."""
        if self._is_exiting and threading.current_thread() is not threading.main_thread():
            threading.Event().wait()

    def _take(self, job: int, length: int) -> Bytes | None:
        self._halt_if_exiting()
        if length == RUNNING:
            return None
        if length >= 0:
            reply = np.empty(length, np.uint8)
            length = self._step(TAKE, job, byref(c_char.from_buffer(reply.data)), length)
            self._halt_if_exiting()
        if length < 0:
            raise MemoryError("howard ran out of memory") if length == OUT_OF_MEMORY else RuntimeError("howard failed")
        return reply


def has_a_jvm() -> bool:
    """Whether this process has loaded a JVM, of howard's or another's. It can hold only one."""
    if sys.platform == "win32":
        return bool(ctypes.windll.kernel32.GetModuleHandleW(LIBRARY.name))
    try:
        ctypes.CDLL(LIBRARY.name, os.RTLD_NOLOAD)
    except OSError:
        return False
    return True


def jvm_options() -> list[str]:
    options = embedding_options()
    options.append(f"-Xss{stack_bytes()}")  # The JVM would cut the main thread's stack to this.
    if CLASSES.exists():
        options += [f"-XX:AOTCache={CLASSES}", "-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTReplayTraining"]
    own = " ".join(os.environ.get(name, "") for name in OPTION_VARIABLES)
    # The launcher, bin/howard, gives the reasons for these three, and for not replaying the training.
    if re.search(r"\+Use(Serial|G1|Z|Shenandoah|Epsilon)GC", own):
        options.append("-XX:-UseParallelGC")
    if not re.search("-Xm[nx]|RAM|HeapSize|NewSize", own):
        options.append("-Xmn128m")
    if sys.platform == "linux":
        options.append("-XX:+UseTransparentHugePages")
    if is_address_space_limited():
        options += ["-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m"]
    return options + shlex.split(os.environ.get("HOWARD_JAVA_OPTS", ""), posix=os.name == "posix")


def stack_bytes() -> int:
    usual, most = 8 << 20, 256 << 20
    if sys.platform == "win32":
        return usual
    import resource

    limit = resource.getrlimit(resource.RLIMIT_STACK)[0]
    return most if limit == resource.RLIM_INFINITY else min(max(limit, usual), most)


def is_address_space_limited() -> bool:
    """As by ulimit -v. A JVM then reserves half of that, and may end its process when the rest runs out."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


def try_out(options: list[str]) -> None:
    """A JVM that cannot start ends its process. So where that may happen, one is first started in another."""
    if not (is_address_space_limited() or any(map(os.environ.get, OPTION_VARIABLES))):
        return
    quiet = ["-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash"]
    trial = subprocess.run([JAVA / "bin" / "java", *options, *quiet, "--version"], capture_output=True, check=False)
    if trial.returncode:
        said = (trial.stdout + trial.stderr).decode(errors="replace").strip()
        failure = MemoryError if is_address_space_limited() or re.search("heap|memory|reserve", said) else RuntimeError
        raise failure(f"howard's Java does not start; check HOWARD_JAVA_OPTS and ulimit -v. It says: {said}")


def create(options: list[str]) -> tuple[c_void_p, int]:
    """Starts the JVM, and returns it and the address of the bridge's function."""
    given = (Option * len(options))(*(Option(os.fsencode(option)) for option in options))
    arguments = InitArguments(JNI_VERSION_21, len(options), given, False)
    jvm, env = c_void_p(), c_void_p()
    with locale_of_its_own():
        failed = ctypes.CDLL(LIBRARY).JNI_CreateJavaVM(byref(jvm), byref(env), byref(arguments))
    if failed:
        raise RuntimeError(f"howard's Java does not start (JNI error {failed})")

    bridge = method(env, FIND_CLASS, c_void_p, c_char_p)(env, b"dev/howard/bridge/Bridge")
    entry_point = bridge and method(env, GET_STATIC_METHOD_ID, c_void_p, c_void_p, c_char_p, c_char_p)(
        env, bridge, b"entryPoint", b"()J"
    )
    address: int = entry_point and method(env, CALL_STATIC_LONG_METHOD_A, c_int64, c_void_p, c_void_p, c_void_p)(
        env, bridge, entry_point, None
    )
    # From now on the JVM attaches each thread that calls it, and lets it go when it ends.
    detach(jvm)
    if not address:
        raise RuntimeError(f"howard's jars in {APP} do not load; install howard again")
    return jvm, address


@contextmanager
def locale_of_its_own() -> Iterator[None]:
    """A starting JVM sets the locale of the whole process, and writes the names of files in that locale's encoding."""
    current, named = locale.setlocale(locale.LC_ALL), os.environ.get("LC_ALL")
    if sys.platform == "linux" and sys.getfilesystemencoding() == "utf-8":
        os.putenv("LC_ALL", "C.UTF-8")
    try:
        yield
    finally:
        if named is None:
            os.unsetenv("LC_ALL")
        else:
            os.putenv("LC_ALL", named)
        locale.setlocale(locale.LC_ALL, current)


def detach(jvm: c_void_p) -> None:
    method(jvm, DETACH_CURRENT_THREAD, c_int)(jvm)


def method(interface: c_void_p, place: int, result: Any, *parameters: Any) -> Any:
    table = ctypes.cast(interface, POINTER(POINTER(c_void_p)))[0]
    return ctypes.CFUNCTYPE(result, c_void_p, *parameters)(table[place])


def fault_keeper() -> Callable[[], object]:
    """What gives the JVM its handler of SIGSEGV back, which it needs, and which faulthandler takes over."""
    if sys.platform == "win32":
        return lambda: None
    sigaction = ctypes.CDLL(None).sigaction
    number, handler = int(signal.SIGSEGV), ctypes.create_string_buffer(256)  # Larger than any struct sigaction.
    sigaction(number, None, handler)
    return lambda: sigaction(number, handler, None)
