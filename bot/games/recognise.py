"""Tells which game a picture shows."""

from collections.abc import Mapping
from typing import Any

from bot.errors import Kind, Problem
from bot.games import registry
from bot.vision.reading import Reader, Reading, Unreadable
from calibration.geometry import Box, blank_out
from templates.pixels import Pixels


def recognise(
    image: Pixels, readers: Mapping[str, Reader[Any]]
) -> tuple[str | None, Reading[Any] | Unreadable]:
    """The game that reads, or else the refusal of one whose board is surely there."""
    refusals: list[tuple[str | None, Unreadable]] = []
    for name, reader in readers.items():
        try:
            return name, reader.read(image)
        except Unreadable as refusal:
            known = refusal.placement or len(readers) == 1
            refusals.append((name if known else None, refusal))
    return max(refusals, key=lambda entry: entry[0] is not None)


def holds_another(image: Pixels, found: Reading[Any], readers: Mapping[str, Reader[Any]]) -> bool:
    """Whether a picture shows a second board beside the one that was read."""
    if not found.marks:
        return False
    rest = image.copy()
    blank_out(rest, found.placement.box(Box.around([mark.box for mark in found.marks])))
    return isinstance(recognise(rest, readers)[1], Reading)


def mix_up(image: Pixels, game: str, subject: str = "this") -> Problem | None:
    """What to tell a user who named this game for a picture of another."""
    others = {name: registry.load(name).reader(None) for name in registry.GAMES if name != game}
    name, result = recognise(image, others)
    if isinstance(result, Unreadable):
        return None
    return Problem(Kind.FAILED, f"{subject} shows {name}, not {game}", "name that game")
