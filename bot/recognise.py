"""Tells which game a picture shows."""

from collections.abc import Mapping
from typing import Any

from bot.games.reading import Reader, Reading, Unreadable
from templates.matching import Pixels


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
