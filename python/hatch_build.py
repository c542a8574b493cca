"""Builds the jars and a Java runtime into the package howard_runtime, when pip makes the wheel."""

import os
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The compiler and the file system of jars are for models in source files, and the charsets for --encoding.
MODULES = (
    "java.base,java.logging,java.management,java.xml,jdk.charsets,jdk.compiler,jdk.incubator.vector,jdk.unsupported,"
    "jdk.zipfs"
)


class RuntimeHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        runtime = runpy.run_path(str(root / "python" / "howard_runtime" / "__init__.py"))
        build_jars(root, runtime["APP"])
        link_runtime(runtime["JAVA"])
        save_classes(runtime["JAVA"], runtime["APP"], runtime["embedding_options"](), runtime["CLASSES"])
        # Any Python will do, but only this kind of machine.
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["pure_python"] = False


def build_jars(root: Path, target: Path) -> None:
    """Lays the command line's archive out in a folder."""
    for old in [target, *root.glob("cli/target/howard-*/")]:
        shutil.rmtree(old, ignore_errors=True)
    options = ["-B", "-q", "-Dmaven.test.skip", "-Ddist.format=dir", "-pl", "cli", "-am"]
    subprocess.run([tool("mvn"), *options, "package"], cwd=root, check=True)
    (layout,) = root.glob("cli/target/howard-*/howard-*/")
    shutil.move(layout, target)
    layout.parent.rmdir()


def link_runtime(target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    options = ["--add-modules", MODULES, "--no-header-files", "--no-man-pages"]
    subprocess.run([tool("jlink"), *options, "--output", target], check=True)


def save_classes(java: Path, app: Path, options: list[str], classes: Path) -> None:
    """Makes the JVM's cache of classes, which halves the time to a first answer."""
    command, rehearsal = [str(java / "bin" / "java"), *options], "dev.howard.bridge.Rehearsal"
    subprocess.run([*command, f"-XX:AOTCacheOutput={classes}", rehearsal], check=True)
    # Installing gives the jars new dates. A JVM that refuses the cache for that is better off with its own.
    for jar in app.rglob("*.jar"):
        os.utime(jar, (0, jar.stat().st_mtime + 60))
    trial = subprocess.run([*command, "-XX:AOTMode=on", f"-XX:AOTCache={classes}", rehearsal], check=False)
    if trial.returncode:
        classes.unlink()
        subprocess.run([command[0], "-XX:-UseCompressedOops", "-Xshare:dump"], check=True)


def tool(name: str) -> str:
    """A program of the JDK in JAVA_HOME, which Maven uses too, or else one on the PATH."""
    home = os.environ.get("JAVA_HOME")
    found = (home and shutil.which(name, path=Path(home, "bin"))) or shutil.which(name)
    if not found:
        raise RuntimeError(f"building howard needs {name}: install JDK 25 and Maven 3.10, or install a built wheel")
    return found
