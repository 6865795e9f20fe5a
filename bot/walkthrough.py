"""The way to win the solitaire in a picture, a step at a time, with the coach's words and boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.engine.events import Hint
from bot.games.playing import Sight
from bot.games.solitaire.game import Solitaire
from bot.games.solitaire.player import SolitairePlayer
from bot.vision.reading import Reader, Unreadable
from calibration.geometry import Box
from templates.pixels import Pixels


@dataclass(frozen=True)
class Stage:
    """One position on the way. All boxes are in the picture's pixels."""

    hint: Hint
    cards: Sequence[tuple[str, Box]]
    """Each card in notation and where it lies, back to front. The picture shows only the start."""


def walk_through(game: Solitaire[Any], reader: Reader[Any], image: Pixels) -> list[Stage]:
    """A stage for each move, and a last one with no move: won, proven lost, or given up.

    The search reports to `game.progress`. Raises `Unreadable`.
    """
    edition, sight = _read(reader, image)
    player, placement = game.player(edition), sight.placement
    assert placement and isinstance(player, SolitairePlayer)
    return [
        Stage(Hint.of(tip, placement), [(card, placement.box(box)) for card, box in cards])
        for tip, cards in player.walk_through(sight)
    ]


def _read(reader: Reader[Any], image: Pixels) -> tuple[Reader[Any], Sight[Any]]:
    """A reading does not say which edition it is of, and the boxes depend on that."""
    for edition, placement in reader.locate(image):
        try:
            position = edition.read_at(image, placement).position
        except Unreadable:
            continue
        return edition, Sight(0.0, image, placement, position, board_in_view=True, at_rest=True)
    reader.read(image)  # which raises the most telling refusal
    raise AssertionError("a board was read that was not located")
