"""Tells which game a picture shows."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.errors import Kind, Problem
from bot.games import registry
from bot.vision.reading import Reader, Reading, Unreadable
from templates.geometry import blank_out
from templates.pixels import Pixels


def recognise(
    image: Pixels, readers: Mapping[str, Reader[Any]]
) -> tuple[str | None, Reading[Any] | Unreadable]:
    """The game that reads, or else the refusal of one whose board is surely there."""
    if found := _plainest(image, readers):
        return found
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
    if not found.extent:
        return False
    rest = image.copy()
    blank_out(rest, found.placement.box(found.extent.grown(found.extent.width / 100)))
    return _plainest(rest, readers) is not None


def _plainest(image: Pixels, readers: Mapping[str, Reader[Any]]) -> tuple[str, Reading[Any]] | None:
    """A quick look for each game spares a thorough search for those that are not there."""
    for name, reader in readers.items():
        with suppress(Unreadable):
            return name, reader.read(image, quick=True)
    return None


def mix_up(image: Pixels, game: str, subject: str = "this") -> Problem | None:
    """What to tell a user who named this game for a picture of another."""
    others = {name: registry.load(name).reader(None) for name in registry.GAMES if name != game}
    name, result = recognise(image, others)
    if isinstance(result, Unreadable):
        return None
    return Problem(Kind.FAILED, f"{subject} shows {name}, not {game}", "name that game")
