"""howard's jars and their Java runtime, and the command `howard`, which is here so as not to load NumPy."""

import os
import signal
import subprocess
import sys
from pathlib import Path

APP = Path(__file__).with_name("app")
JAVA = Path(__file__).with_name("java")

CLASSES = JAVA / "lib" / "howard.aot"
"""The classes of a first solve, ready to be mapped."""


def embedding_options() -> list[str]:
    """The command line's options, and those of a JVM in Python's process. CLASSES is made with the same."""
    shared = [line for line in (APP / "jvm.options").read_text().splitlines() if line.startswith("-")]
    return [
        *shared,
        f"-Djava.class.path={APP / 'howard.jar'}",
        "--enable-native-access=ALL-UNNAMED",
        "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED",  # Lets howard-vector load the Vector API.
        "-Xrs",  # Signals such as Ctrl-C stay Python's.
        "-XX:-UseCompressedOops",  # A heap over 32 GB cannot have them, and CLASSES is to serve every machine.
    ]


def main() -> None:
    """Goes on as the archive's own launcher."""
    os.environ.setdefault("HOWARD_JAVA_HOME", str(JAVA))
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: None)  # The JVM gets Ctrl-C too, and writes what it has.
        sys.exit(subprocess.call([APP / "bin" / "howard.cmd", *sys.argv[1:]]))
    # Python ignores these two, and a program that it starts would do so too.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    launcher = str(APP / "bin" / "howard")
    os.execv(launcher, [launcher, *sys.argv[1:]])
