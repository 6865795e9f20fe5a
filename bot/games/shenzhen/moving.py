"""Makes a move by a drag or a button, and waits for the cards that then go up by themselves."""

import math
from collections import deque
from dataclasses import dataclass

from bot.games.gestures import Click, Drag, Gesture
from bot.games.playing import Look, Script, Sight
from bot.games.shenzhen.automatic import RuleFinder, alike, cards_in_play, follows
from bot.games.solitaire.early_presses import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.manner import Manner
from bot.games.solitaire.moving import OFF_PLACE, Lost, Mover, Try, landing_of, time_landing
from bot.games.solitaire.watching import frame_of, until_shown
from calibration.geometry import Box
from solver.shenzhen import Automatic, Collect, Move, Place, Position, Shift

BUTTON_HOLD = 0.12
ANSWER_SECONDS = 0.2
"""A move shows within this time, on top of the game's usual delay."""
THINKING_SECONDS = 0.6
"""A game that has sent up no card for this long is not going to."""
LONGEST_FLIGHT = 2.0


@dataclass(frozen=True)
class Turn:
    before: Position
    move: Move

    @property
    def moved(self) -> Position:
        """The position before any card goes up by itself."""
        return self.before.play(self.move, Automatic.NEVER)


class ShenzhenMover(Mover[Position, Turn]):
    def __init__(self, edition: Edition[Position]) -> None:
        super().__init__(edition)
        self.rules = RuleFinder(edition.manner.automatic)
        self._delays: deque[float] = deque(maxlen=10)
        self.at_rest: Position | None = None
        """The last position in which the game was seen to have no more to do."""

    def gestures(self, turn: Turn, off_place: float = 0.0) -> tuple[Gesture, ...]:
        edition, move = self.edition, turn.move
        if isinstance(move, Collect):
            # Some editions light up the dragons for as long as the pointer is on their button.
            button = edition.layout.slot(f"dragon-{move.suit}")
            return Click(button.centre, BUTTON_HOLD), edition.park
        taken, home = self._card(turn, move.source, move.cards), self._card(turn, move.target, 0)
        return (Drag(edition.grip(taken), edition.grip(home.moved(off_place * home.width, 0))),)

    def settle(self, moved: Position, start: Sight[Position]) -> Script[Try[Position]]:
        """Wait until the game has sent up all that it will from a position that it should show."""
        edition, manner, outcomes = self.edition, self.edition.manner, self.rules.outcomes(moved)
        furthest = min(outcomes, key=lambda outcome: len(cards_in_play(outcome)))
        flights = len(cards_in_play(moved)) - len(cards_in_play(outcomes[0]))

        def is_over(now: Sight[Position]) -> bool:
            shown = now.position is not None and alike(now.position, furthest)
            return shown or (furthest.is_won and edition.counts_a_win(start, now))

        began = sight = yield Look(only=edition.layout.area if flights else None)
        if not (over := is_over(sight)):
            over, sight = yield from until_shown(
                edition,
                is_over,
                manner.quiet + ANSWER_SECONDS,
                due=flights * manner.flight,
                limit=(flights + 5) * LONGEST_FLIGHT,
            )
        if not over and (sight.position is None or follows(moved, sight.position)):
            yield Look((edition.park,), only=edition.gap)
            over, sight = yield from until_shown(
                edition, is_over, THINKING_SECONDS - ANSWER_SECONDS
            )
        position = furthest if over and furthest.is_won else self.position_in(sight, moved)
        if position is None:
            return Try(sight)
        if over and not flights and self.measured:
            self._note_delay(sight.time - began.time)
        if over and flights > 2:
            edition.learn(flight=round((sight.time - began.time) / (flights + 1), 2))
        self.rules.note(moved, position)
        edition.learn(automatic=self.rules.likeliest.value)
        self.at_rest = position
        return Try(sight, position)

    def _try(self, turn: Turn, start: Sight[Position]) -> Script[Try[Position]]:
        edition, move, moved = self.edition, turn.move, turn.moved
        measuring = not self.measured and moved == moved.settled(self.rules.likeliest)
        measuring = measuring and isinstance(move, Shift) and move.target.kind in ("column", "cell")
        let_go = yield Look(self.gestures(turn, OFF_PLACE * measuring), only=edition.gap)
        edition.animation = After.MOVE, let_go.time + edition.manner.landing
        changes: list[float] = []
        if measuring and isinstance(move, Shift):
            home = self._card(turn, move.target, 0)
            changes = yield from time_landing(edition, home, ANSWER_SECONDS)
        result = yield from self.settle(moved, start)
        if result.position and measuring:
            frame = frame_of(changes) or edition.manner.frame
            # The glide begins only once the game has seen the release, up to a frame later.
            edition.learn(frame=frame, landing=landing_of(changes, frame, 0) + frame / 2)
            self.measured = True
        if result.position is None and result.sight.position == turn.before:
            return Try(result.sight, None, Lost.FIRST_PRESS)
        return result

    def _note_delay(self, seconds: float) -> None:
        """A slow game must be given longer, or a move would be taken for lost and made twice."""
        self._delays.append(seconds)
        steps = max(1, math.ceil(2 * max(self._delays) / Manner.latency))
        self.edition.learn(latency=steps * Manner.latency)

    def position_in(self, sight: Sight[Position], moved: Position) -> Position | None:
        """The position in a sight at rest, if it is one that can follow."""
        seen = sight.position
        if seen is not None and follows(moved, seen):
            self.edition.agrees(sight, seen)
            return seen
        outcomes = self.rules.outcomes(moved)
        return next((due for due in outcomes if self.edition.agrees(sight, due)), None)

    def _card(self, turn: Turn, place: Place, from_end: int) -> Box:
        """The card so many from a pile's exposed end, where 0 is the next to land there."""
        layout = self.edition.layout
        if place.kind == "column":
            return layout.card(place.index, len(turn.before.columns[place.index]) - from_end)
        return layout.slot("flower" if place.kind == "flower" else f"{place.kind}{place.index + 1}")
