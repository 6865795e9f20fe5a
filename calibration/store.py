"""Profiles on disk: one versioned JSON file for each name and game."""

import base64
import json
import math
import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from calibration.profile import Profile
from templates.matching import Pixels

VERSION = 1
DEFAULT_NAME = "default"


class BadProfile(Exception):
    """A profile cannot be named, read or written. The message says what to do."""


def path_of(folder: Path, game: str, name: str) -> Path:
    if not re.fullmatch(r"\w[\w .-]{0,63}", name):
        raise BadProfile(
            f"{name!r} cannot name a profile; use up to 64 letters, digits, spaces and dashes"
        )
    return folder / f"{game}.{name}.json"


def save(profile: Profile, path: Path) -> None:
    """Replace the file whole or not at all."""
    document = {
        "version": VERSION,
        "game": profile.game,
        "placement": profile.placement,
        "colours": profile.colours,
        "glyphs": {label: list(map(_encode, looks)) for label, looks in profile.glyphs.items()},
    }
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as file:
                json.dump(document, file, default=lambda number: number.item())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadProfile(
            f"cannot save {path}: {error.strerror}. Any older profile is as it was; "
            "free some space, or point CHARLATAN_HOME at a folder you can write to"
        ) from error


def load(path: Path) -> Profile:
    cure = "run `charlatan calibrate` again, or delete the file"
    try:
        document = json.loads(path.read_bytes())
        if document["version"] > VERSION:
            raise BadProfile(f"{path} was written by a newer Charlatan; upgrade, or {cure}")
        return Profile(
            game=document["game"],
            glyphs={
                label: list(map(_decode, looks)) for label, looks in document["glyphs"].items()
            },
            colours={
                label: [(r, g, b) for r, g, b in map(bytes, colours)]
                for label, colours in document["colours"].items()
            },
            placement=_placement(*document["placement"]) if document["placement"] else None,
        )
    except OSError as error:
        raise BadProfile(f"cannot read {path}: {error.strerror}; {cure}") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise BadProfile(f"the profile {path} is corrupt; {cure}") from error


def _encode(glyph: Pixels) -> dict[str, Any]:
    return {"shape": glyph.shape, "grey": base64.b64encode(glyph.tobytes()).decode()}


def _decode(entry: dict[str, Any]) -> Pixels:
    height, width = entry["shape"]
    if min(height, width) < 1:
        raise ValueError("an empty glyph")
    return np.frombuffer(base64.b64decode(entry["grey"]), np.uint8).reshape(height, width)


def _placement(
    x: float, y: float, x_scale: float, y_scale: float
) -> tuple[float, float, float, float]:
    if not (math.isfinite(x + y) and 0.1 < x_scale < 1e4 and 0.1 < y_scale < 1e4):
        raise ValueError("no board lies there")
    return x, y, x_scale, y_scale
