"""Files that will not be written or read, for now or for good."""

import errno
import time
from collections.abc import Callable
from typing import TypeVar

RETRY_SECONDS = (0.02, 0.05, 0.1, 0.3, 0.5)
"""A virus scanner, an indexer or a backup lets go of a file within about a second."""
ELSEWHERE = "point CHARLATAN_HOME at a folder you can write to"

T = TypeVar("T")


def patiently(action: Callable[[], T]) -> T:
    """Try again while access is denied, as it is on Windows while a file is held open.

    Example:
        patiently(lambda: draft.replace(path))
    """
    for seconds in RETRY_SECONDS:
        try:
            return action()
        except PermissionError:
            time.sleep(seconds)
    return action()


def cure(error: OSError, otherwise: str = ELSEWHERE) -> str:
    """Advice that fits the cause. Space is named only where there is none."""
    if isinstance(error, PermissionError):
        return f"close any program that has it open, or {otherwise}"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"free some space, or {otherwise}"
    return otherwise
