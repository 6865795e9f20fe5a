"""Profiles on disk: one versioned JSON file for each name and game.

The schema is imported only when there is a file, so that `read` starts sooner without one.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from calibration import disk
from calibration.skin import Skin

DEFAULT_NAME = "default"
CURE = "calibrate again, or delete the file"


class BadProfile(Exception):
    """A profile cannot be named, read or written. The message says what to do."""


def path_of(folder: Path, game: str, name: str) -> Path:
    if not re.fullmatch(r"\w[\w .-]{0,63}", name):
        raise BadProfile(
            f"{name!r} cannot name a profile; use up to 64 letters, digits, spaces and dashes"
        )
    return folder / f"{game}.{name}.json"


def save(
    profile: Skin, path: Path, *, keep_old: bool = False, beside: Mapping[Path, bytes] | None = None
) -> Path | None:
    """Replace the file whole, and only if those `beside` it are written too.

    Returns where the old one has been kept.
    """
    refuse_if_later(path)
    try:
        old = disk.copy_to_keep(path) if keep_old else {}
        disk.write_whole({**(beside or {}), **old, path: encode(profile)})
    except OSError as error:
        raise BadProfile(
            f"cannot save {error.filename2 or path}: {error.strerror}. Any older profile is as it "
            f"was; {disk.cure(error)}"
        ) from error
    return next(iter(old), None)


def encode(profile: Skin) -> bytes:
    from calibration import documents
    from calibration.profile_schema import Profile

    return documents.encode(Profile.of(profile))


def load(path: Path) -> Skin:
    from calibration import documents
    from calibration.profile_schema import Profile

    try:
        return documents.load(path, Profile).skin()
    except OSError as error:
        raise BadProfile(
            f"cannot read {path}: {error.strerror}; {disk.cure(error, CURE)}"
        ) from error
    except (documents.Corrupt, ValueError) as error:
        refuse_if_later(path)
        raise corrupt(path, str(error)) from error


def corrupt(path: Path, fault: str) -> BadProfile:
    return BadProfile(f"the profile {path} is corrupt ({fault}); {CURE}")


def refuse_if_later(path: Path) -> None:
    from calibration import documents
    from calibration.profile_schema import VERSION

    if documents.is_later(path, VERSION):
        raise BadProfile(
            f"{path} was written by a newer Charlatan; upgrade, or calibrate a profile of another "
            "name"
        )
