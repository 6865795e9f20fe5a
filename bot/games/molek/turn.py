"""One move of MOLEK-SYNTEZ solitaire, and the places on the table that it concerns."""

from dataclasses import dataclass

from bot.games.solitaire.edition import Edition
from bot.games.solitaire.manner import Held
from calibration.geometry import Box, Point
from solver.molek import Move, Position
from solver.molek.rules import COLLAPSED, cards_of


def collapsed(position: Position) -> set[int]:
    return {index for index, column in enumerate(position.columns) if column == COLLAPSED}


def drop_point(edition: Edition[Position], home: Box, held: str) -> Point:
    """Where to click so that the card in hand is already home, and has nowhere to glide."""
    return home.centre if held == Held.CENTRED else edition.grip(home)


@dataclass(frozen=True)
class Turn:
    before: Position
    move: Move
    after: Position
    taken: Box
    """The first card that moves, where it lies."""
    home: Box
    """Where it will lie."""
    next_card: Box | None
    """The first card of the following move, unless this one wins."""

    @classmethod
    def of(
        cls, edition: Edition[Position], before: Position, move: Move, following: Move | None
    ) -> "Turn":
        def card(position: Position, column: int, from_end: int) -> Box:
            return edition.layout.card(column, len(cards_of(position.columns[column])) - from_end)

        after = before.play(move)
        taken, home = card(before, move.source, move.cards), card(before, move.target, 0)
        next_card = card(after, following.source, following.cards) if following else None
        return cls(before, move, after, taken, home, next_card)

    @property
    def collapses(self) -> set[int]:
        return collapsed(self.after) - collapsed(self.before)
