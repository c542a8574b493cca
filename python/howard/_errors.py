"""Faults and warnings, in the words of Python's keywords."""

import os
import re
import warnings
from collections.abc import Iterable

COMPLETE = ("optimal", "evaluated", "improved")

FLAGS = "normalize|infer-terminal|fully-observed|minimize"
OPTIONS = "discount|criterion|terminal|rewards|sheet|encoding|start|steps|horizon|min-count"
# Quoted text is the user's, and is matched only to be left alone.
MENTION = re.compile(rf"(?<!\w)'[^']*'|--({FLAGS})\b|--({OPTIONS})\b(?: (?=['\d]|[A-Z]+\b)())?")


class ModelError(ValueError):
    """A fault in a model, a policy or a keyword. The message says where it is, and what to do."""

    def __init__(self, message: str, faults: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.faults: list[str] = list(faults) or [message]
        """The first 20 faults of a model that has several."""


class StoppedEarly(RuntimeWarning):
    """A run ended before it met its tolerance. Its bounds still hold."""


# Python would show it only once for a line, which may be in a loop.
warnings.filterwarnings("always", category=StoppedEarly, append=True)


def in_keywords(message: str) -> str:
    """Java's messages name the command line's options."""

    def keyword(mention: re.Match[str]) -> str:
        flag, option, has_value = mention.groups()
        if flag:
            return flag.replace("-", "_") + "=True"
        return option.replace("-", "_") + ("" if has_value is None else "=") if option else mention[0]

    return MENTION.sub(keyword, message)


def failure(kind: str, message: str, faults: list[str]) -> Exception:
    if kind == "model":
        return ModelError(in_keywords(message), map(in_keywords, faults))
    if kind == "memory":
        return MemoryError(f"{message}; drop models that are no longer needed, or set HOWARD_JAVA_OPTS=-Xmx...")
    return RuntimeError(f"a fault of howard's own:\n{message}")


def warn_unless_complete(status: str) -> None:
    if status not in COMPLETE:
        warn(f"howard stopped early ({status.replace('_', ' ')}); the bounds lower and upper still hold")


def warn(message: str, category: type[Warning] = StoppedEarly) -> None:
    warnings.warn(message, category, skip_file_prefixes=(os.path.dirname(__file__),))
