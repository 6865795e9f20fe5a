"""Profiles on disk: one versioned JSON file for each name and game.

The schema is imported only when there is a file, so that `read` starts sooner without one.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from calibration import disk
from calibration.skin import Skin

DEFAULT_NAME = "default"
CURE = "calibrate again, or delete the file"
MOST_BYTES = 64_000_000
"""Of a profile: room for some fifty pictures of a table with a woven cloth."""
VERSIONS_KEPT = 20


class BadProfile(Exception):
    """A profile cannot be named, read or written. The message says what to do."""


class CorruptProfile(BadProfile):
    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"the profile {path} is corrupt ({fault}); {CURE}")
        self.fault = fault


def path_of(folder: Path, game: str, name: str) -> Path:
    if not re.fullmatch(r"\w[\w .-]{0,63}", name):
        raise BadProfile(
            f"{name!r} cannot name a profile; use up to 64 letters, digits, spaces and dashes"
        )
    return folder / f"{game}.{name}.json"


def name_of(path: Path) -> str:
    return path.stem.partition(".")[2]


def stored(folder: Path, game: str) -> list[Path]:
    """A game's profiles: the default one, and then the rest, the latest changed first."""
    paths = [path for path in folder.glob(f"{game}.?*.json") if path.is_file()]
    return sorted(paths, key=lambda path: (name_of(path) != DEFAULT_NAME, -path.stat().st_mtime))


def free_path(folder: Path, game: str) -> Path:
    """For a new edition."""
    names = chain([DEFAULT_NAME], (f"edition-{number}" for number in count(2)))
    return next(path for name in names if not (path := path_of(folder, game, name)).exists())


def clear_drafts(folder: Path) -> None:
    for each in (folder, folder / disk.REPLACED):
        disk.clear_drafts(each, "*.*")


def save(
    profile: Skin, path: Path, *, keep_old: bool = False, beside: Mapping[Path, bytes] | None = None
) -> Path | None:
    """Replace the file whole, and only if those `beside` it are written too.

    Returns where the old one has been kept.
    """
    refuse_if_later(path)
    if len(content := encode(profile)) > MOST_BYTES:
        raise BadProfile(f"{path} is full of pictures; go on in a profile of another name")
    with _saving(path):
        old = disk.copy_to_keep(path) if keep_old else {}
        disk.write_whole({**(beside or {}), **old, path: content})
    with suppress(OSError):
        for each in disk.copies_kept(path)[:-VERSIONS_KEPT]:
            each.unlink()
    return next(iter(old), None)


def undo(path: Path) -> Path | None:
    """Go back to the version before. Returns where this one is kept.

    A profile that has never been changed is taken away, unless an earlier release made it.
    """
    from calibration import documents
    from calibration.profile_schema import VERSION

    refuse_if_later(path)
    with _saving(path):
        earlier = disk.copies_kept(path)[-1:]
        if not (earlier or documents.is_later(path, VERSION - 1)):
            raise BadProfile(f"there is no change of {path} to undo")
        undone = disk.copy_to_keep(path, "undone")
        disk.write_whole(undone | ({path: earlier[0].read_bytes()} if earlier else {}))
        disk.patiently((earlier or [path])[0].unlink)
    return next(iter(undone), None)


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadProfile(
            f"cannot save {error.filename2 or path}: {error.strerror}. Any older profile is as it "
            f"was; {disk.cure(error)}"
        ) from error


def to_share(profile: Skin) -> Skin:
    """Without the taught screens, which are pictures of a player's window and orders to click."""
    return replace(profile, taught_steps=(), screenless_buttons=())


def to_send(profile: Skin) -> Skin:
    """For a bug report, which may hold no picture that its sender cannot see."""
    return replace(to_share(profile), taught_pictures=())


def encode(profile: Skin) -> bytes:
    from calibration import documents
    from calibration.profile_schema import Profile

    return documents.encode(Profile.of(profile))


def load(path: Path) -> Skin:
    from calibration import documents
    from calibration.profile_schema import Profile

    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
        return replace(documents.load(path, Profile).skin(), file=path)
    except OSError as error:
        raise BadProfile(
            f"cannot read {path}: {error.strerror}; {disk.cure(error, CURE)}"
        ) from error
    except (documents.Corrupt, ValueError) as error:
        refuse_if_later(path)
        raise CorruptProfile(path, str(error)) from error


def refuse_if_later(path: Path) -> None:
    from calibration import documents
    from calibration.profile_schema import VERSION

    if documents.is_later(path, VERSION):
        raise BadProfile(
            f"{path} was written by a newer Charlatan; upgrade, or calibrate a profile of another "
            "name"
        )
