"""Files that will not be written or read, for now or for good."""

import errno
import glob
import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import TypeVar

RETRY_SECONDS = (0.02, 0.05, 0.1, 0.3, 0.5)
"""A virus scanner, an indexer or a backup lets go of a file within about a second."""
REPLACED = "replaced"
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


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Write every file aside, and then put each in its place. The last changes only if all do."""
    for path in files:
        clear_drafts(path.parent, glob.escape(path.name))
    try:
        _write_whole(files)
    except FileNotFoundError:  # another save has taken our drafts for those of a killed one
        _write_whole(files)


def _write_whole(files: Mapping[Path, bytes]) -> None:
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}") for path in files}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(files[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            patiently(partial(draft.replace, path))
    finally:
        for draft in filter(Path.exists, drafts.values()):
            patiently(draft.unlink)


def clear_drafts(folder: Path, pattern: str) -> None:
    """Delete what a save that was killed has left of the files with such names."""
    for draft in folder.glob(f".{pattern}.*"):
        if draft.suffix[1:].isdigit():
            with suppress(OSError):
                draft.unlink()


def copy_to_keep(path: Path, folder: str = REPLACED) -> dict[Path, bytes]:
    """For `write_whole`: a file's present content, if any, under a new name in a subfolder."""
    if not path.exists():
        return {}
    stem = f"{path.stem}.{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.parent / folder / f"{stem}-{n}{path.suffix}" for n in count(1))
    return {next(name for name in names if not name.exists()): patiently(path.read_bytes)}


def copies_kept(path: Path) -> list[Path]:
    """What `copy_to_keep` has kept of a file, oldest first."""
    name = re.compile(rf"{re.escape(path.stem)}\.\d{{8}}-\d{{6}}-(\d+){re.escape(path.suffix)}")
    found = ((each, name.fullmatch(each.name)) for each in (path.parent / REPLACED).glob("*"))
    ages = {each: (each.stat().st_mtime_ns, int(match[1])) for each, match in found if match}
    return sorted(ages, key=ages.__getitem__)


def cure(error: OSError, otherwise: str = ELSEWHERE) -> str:
    """Advice that fits the cause. Space is named only where there is none."""
    if isinstance(error, PermissionError):
        return f"close any program that has it open, or {otherwise}"
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"free some space, or {otherwise}"
    return otherwise
