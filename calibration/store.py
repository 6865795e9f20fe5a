"""Profiles on disk: one versioned JSON file for each name and game."""

import base64
import json
import math
import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from calibration import disk
from calibration.geometry import Box, Placement, Point
from calibration.skin import Button, Skin
from templates.matching import Glyphs
from templates.pixels import Pixels

VERSION = 3
DEFAULT_NAME = "default"


class BadProfile(Exception):
    """A profile cannot be named, read or written. The message says what to do."""


def path_of(folder: Path, game: str, name: str) -> Path:
    if not re.fullmatch(r"\w[\w .-]{0,63}", name):
        raise BadProfile(
            f"{name!r} cannot name a profile; use up to 64 letters, digits, spaces and dashes"
        )
    return folder / f"{game}.{name}.json"


def save(profile: Skin, path: Path) -> None:
    """Replace the file whole or not at all."""
    document = {
        "version": VERSION,
        "game": profile.game,
        "placement": profile.placement,
        "colours": profile.colours,
        "glyphs": _encode_all(profile.glyphs),
        "places": profile.places,
        "pictures": _encode_all(profile.pictures),
        "manner": profile.habits,
        "next_game": [
            {"at": each.at, "box": each.box, "pictures": list(map(_encode, each.pictures))}
            for each in profile.next_game
        ],
    }
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as file:
                json.dump(document, file, default=lambda number: number.item())
                file.flush()
                os.fsync(file.fileno())
            disk.patiently(lambda: draft.replace(path))
        finally:
            disk.patiently(lambda: draft.unlink(missing_ok=True))
    except OSError as error:
        raise BadProfile(
            f"cannot save {path}: {error.strerror}. Any older profile is as it was; "
            f"{disk.cure(error)}"
        ) from error


def load(path: Path) -> Skin:
    cure = "run `charlatan calibrate` again, or delete the file"
    try:
        document = json.loads(disk.patiently(path.read_bytes))
        if document["version"] > VERSION:
            raise BadProfile(f"{path} was written by a newer Charlatan; upgrade, or {cure}")
        return Skin(
            game=document["game"],
            glyphs=_decode_all(document["glyphs"]),
            colours={
                label: [(r, g, b) for r, g, b in map(bytes, colours)]
                for label, colours in document["colours"].items()
            },
            placement=_placement(*document["placement"]) if document["placement"] else None,
            # Version 1 lacks the rest, and version 2 the last.
            places={name: _place(*box) for name, box in document.get("places", {}).items()},
            pictures=_decode_all(document.get("pictures", {})),
            habits=dict(document.get("manner", {})),
            next_game=[
                Button(Point(*each["at"]), Box(*each["box"]), list(map(_decode, each["pictures"])))
                for each in document.get("next_game", ())
            ],
        )
    except OSError as error:
        raise BadProfile(
            f"cannot read {path}: {error.strerror}; {disk.cure(error, cure)}"
        ) from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise BadProfile(f"the profile {path} is corrupt; {cure}") from error


def _encode_all(pictures: Glyphs) -> dict[str, list[dict[str, Any]]]:
    return {label: list(map(_encode, each)) for label, each in pictures.items()}


def _decode_all(entries: dict[str, list[dict[str, Any]]]) -> Glyphs:
    return {label: list(map(_decode, each)) for label, each in entries.items()}


def _encode(picture: Pixels) -> dict[str, Any]:
    kind = "grey" if picture.ndim == 2 else "bgr"
    return {"shape": picture.shape[:2], kind: base64.b64encode(picture.tobytes()).decode()}


def _decode(entry: dict[str, Any]) -> Pixels:
    height, width = entry["shape"]
    if min(height, width) < 1:
        raise ValueError("an empty picture")
    kind, shape = ("grey", (height, width)) if "grey" in entry else ("bgr", (height, width, 3))
    return np.frombuffer(base64.b64decode(entry[kind]), np.uint8).reshape(shape)


def _place(left: float, top: float, width: float, height: float) -> Box:
    if not (math.isfinite(left + top) and 1 <= width < 1e4 and 1 <= height < 1e4):
        raise ValueError("nothing has this size")
    return Box(left, top, width, height)


def _placement(x: float, y: float, x_scale: float, y_scale: float) -> Placement:
    if not (math.isfinite(x + y) and 0.1 < x_scale < 1e4 and 0.1 < y_scale < 1e4):
        raise ValueError("no board lies there")
    return Placement(x, y, x_scale, y_scale)
