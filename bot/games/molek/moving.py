"""Makes a move with two clicks, has it checked, and has it mended if one of them is lost."""

from bot.games.gestures import Click, Hover
from bot.games.molek.checking import Checker
from bot.games.molek.measuring import measure, sweep
from bot.games.molek.mending import Mender, last_card, tip_at
from bot.games.molek.turn import Turn, collapsed, drop_point
from bot.games.playing import Look, Script, Sight
from bot.games.solitaire.early_presses import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.manner import Held
from bot.games.solitaire.moving import Lost, Mover, Try
from bot.games.solitaire.watching import differ
from calibration.geometry import Box
from solver.molek import Position
from templates.pixels import Pixels

SILENT_TRIES = 3
"""So many that change nothing suggest a card in hand which we did not pick up."""


class MolekMover(Mover[Position, Turn]):
    def __init__(self, edition: Edition[Position]) -> None:
        super().__init__(edition)
        self._checker, self._mender = Checker(edition), Mender(edition)
        self._silent_tries = 0
        self._has_seen_pointer = False

    def _try(self, turn: Turn, start: Sight[Position]) -> Script[Try[Position]]:
        if self.measured:
            return (yield from self._carry(turn, start))
        if self._silent_tries == SILENT_TRIES:
            self._silent_tries = 0
            yield from self._mender.put_back_unseen(turn.before)
        untouched = yield Look(only=last_card(self.edition, turn.before, turn.move.target))
        pointer_shows = yield from sweep(self.edition)
        if self._has_seen_pointer and not pointer_shows:
            return Try(start)  # A frozen game would carry out every click when it woke.
        self._has_seen_pointer = pointer_shows
        traits = yield from measure(self.edition, turn, pointer_shows)
        after = yield Look(only=self.edition.layout.area)
        if differ(start.image, after.image) or pointer_shows:
            result = yield from self._mend(turn, untouched.image)
        else:
            result = Try(start, None, Lost.FIRST_PRESS)  # It may be a mere picture of the game.
        self._silent_tries = 0 if result.position else self._silent_tries + 1
        if result.position and result.lost is Lost.NOTHING and not turn.collapses:
            self.edition.learn(**traits)
            self.measured = True
        return result

    def _carry(self, turn: Turn, start: Sight[Position]) -> Script[Try[Position]]:
        edition, manner = self.edition, self.edition.manner
        away = edition.grip(self._next_stop(turn)) if turn.next_card else edition.park.at
        tip, target = tip_at(edition, away), last_card(edition, turn.before, turn.move.target)
        untouched = yield Look((Click(edition.grip(turn.taken)),), only=target)
        dropped = yield Look((Click(drop_point(edition, turn.home, manner.held)),), only=tip)
        landed_at = dropped.time + manner.landing
        edition.animation = After.MOVE, landed_at
        must_land = manner.held == Held.STAYS and turn.next_card
        yield Look((Hover(away),), at=landed_at if must_land else 0, only=tip)
        sight = None
        if manner.held != Held.STAYS and turn.next_card:
            before = {tip: dropped.image, target: untouched.image}
            sight = yield from self._checker.await_pointer(turn, tip, before)
        if not (sight := sight or (yield from self._checker.await_result(turn, start))):
            return (yield from self._mend(turn, untouched.image))
        edition.early_presses.note_second_press()
        self._checker.accept(turn, sight)
        return Try(sight, turn.after)

    def _next_stop(self, turn: Turn) -> Box:
        """The next card to take, or another column if this move could mislead us there."""
        assert turn.next_card
        held = self.edition.manner.held
        is_carried = turn.next_card.left == turn.home.left and turn.next_card.top >= turn.home.top
        # Picked up, it jumps over the cards above it, and may pass for the pointer's arrival.
        is_passed_over = turn.next_card.left == turn.taken.left and held == Held.CENTRED
        if held == Held.STAYS or not (is_carried or is_passed_over):
            return turn.next_card
        others = set(range(self.edition.layout.columns)) - collapsed(turn.after)
        return self.edition.layout.card(min(others - {turn.move.source, turn.move.target}), 0)

    def _mend(self, turn: Turn, untouched: Pixels) -> Script[Try[Position]]:
        self._checker.forget_collapse()
        self.presses_are_short = False
        hand_shows = self.measured and self.edition.manner.held != Held.STAYS
        return (yield from self._mender.mend(turn, None if hand_shows else untouched))
