"""Finds out what a move has come to when a click may have been lost, and empties the hand."""

from itertools import cycle

from bot.games.gestures import Click, Hover
from bot.games.molek.reader import columns_of
from bot.games.molek.turn import Turn, drop_point
from bot.games.playing import Look, Script, Sight
from bot.games.solitaire.early_presses import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.moving import Lost, Try
from bot.games.solitaire.watching import differ, first_to_change, until_at_rest
from calibration.geometry import Box, Point
from solver.molek import Position
from solver.molek.rules import cards_of
from templates.pixels import Pixels

STALL_SECONDS = 1.0
"""How long to look for a pointer that the game is known to draw."""
BLIND_SECONDS = 0.2
"""How long a game that draws none gets to catch up, before a click is taken for lost."""
MOST_CLICKS = 6


def tip_at(edition: Edition[Position], pointer: Point) -> Box:
    """So much of the pointer lies on one card's strip, which nothing else in a move touches."""
    side = edition.layout.row_pitch / 4
    return Box(*pointer, side, side)


def last_card(edition: Edition[Position], position: Position, column: int) -> Box:
    """Its lower part, where no pointer is, with room for the frame round a card in hand."""
    card = edition.layout.card(column, len(cards_of(position.columns[column])) - 1)
    return card.part(0, 0.6, 1, 1).grown(edition.gap.width / 3)


class Mender:
    def __init__(self, edition: Edition[Position]) -> None:
        self._edition = edition
        self._park_shows = True
        x, y = edition.beside_columns
        # Each time to another place, or there would be no arrival to see.
        self._parks = cycle(Point(x, y + rows * edition.layout.row_pitch) for rows in (2, 4))

    def mend(self, turn: Turn, untouched: Pixels | None) -> Script[Try[Position]]:
        """A lost first click leaves the second to pick up the target's last card, and a lost
        second leaves our own cards in hand. Another click on the target puts either right.

        Where a card in hand may read as lying where it did, `untouched` is how that last card
        looked before the move.
        """
        edition, source, target = self._edition, turn.move.source, turn.move.target
        for clicks in range(MOST_CLICKS):
            answers, sight = yield from self._clear_view()
            if edition.agrees(sight, turn.after):
                return Try(sight, turn.after, Lost.LATER_PRESS if clicks else Lost.NOTHING)
            piles = enumerate(zip(edition.columns(sight), columns_of(turn.before), strict=True))
            changed = {index for index, (seen, old) in piles if seen != old}
            if untouched is not None:
                now = yield Look(only=last_card(edition, turn.before, target))
                changed |= {target} if differ(untouched, now.image) else set()
            if not answers or changed not in (set(), {source}, {target}):
                break
            if not changed and (clicks or untouched is None):
                return Try(sight, None, Lost.FIRST_PRESS)
            home = turn.home.moved(0, -edition.layout.row_pitch * (target in changed))
            yield from self._click(drop_point(edition, home, edition.manner.held))
        return Try(sight)

    def put_back_unseen(self, position: Position) -> Script[None]:
        """Where a refused card stays in hand and looks unmoved, only its own column takes it."""
        yield from self._clear_view()
        for column in range(len(position.columns)):
            card = last_card(self._edition, position, column)
            before = yield Look(only=card)
            yield from self._click(card.centre)
            yield from self._clear_view()
            if differ(before.image, (yield Look(only=card)).image):
                return

    def _click(self, at: Point) -> Script[None]:
        clicked = yield Look((Click(at),), only=self._edition.gap)
        self._edition.animation = After.MOVE, clicked.time + self._edition.manner.landing

    def _clear_view(self) -> Script[tuple[bool, Sight[Position]]]:
        """Whether the game still answers, and the table at rest with the pointer off it."""
        edition, manner, at = self._edition, self._edition.manner, next(self._parks)
        answers = True
        if not (manner.pointer_shows and self._park_shows):
            parked = yield Look((Hover(at),), only=edition.gap)
            yield Look(at=parked.time + manner.latency + BLIND_SECONDS, only=edition.gap)
        elif not (yield from self._pointer_arrives(at)):
            # Either the game is frozen, or its window ends at the first column.
            answers = yield from self._pointer_arrives(edition.bare_table)
            self._park_shows = not answers
            if answers:
                return (yield from self._clear_view())
        return answers, (yield from until_at_rest(edition, manner.still))

    def _pointer_arrives(self, at: Point) -> Script[bool]:
        tip = tip_at(self._edition, at)
        before = yield Look(only=tip)
        yield Look((Hover(at),), only=tip)
        return (yield from first_to_change({tip: before.image}, STALL_SECONDS)) is not None
