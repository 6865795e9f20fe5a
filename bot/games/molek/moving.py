"""Makes a move with two clicks, checks it, and mends it if one of them is lost."""

import math
from functools import partial

from bot.games.gestures import Click, Hover
from bot.games.molek.measuring import measure, sweep
from bot.games.molek.mending import STALL_SECONDS, Mender, last_card, tip_at
from bot.games.molek.reader import columns_of
from bot.games.molek.turn import Turn, collapsed, drop_point
from bot.games.playing import Look, Script, Sight
from bot.games.solitaire.early_presses import After
from bot.games.solitaire.edition import Edition
from bot.games.solitaire.manner import Held
from bot.games.solitaire.moving import Lost, Mover, Try
from bot.games.solitaire.watching import differ, hover_until_seen, until_shown
from calibration.geometry import Box
from calibration.table import FACE_DOWN
from solver.molek import Position
from solver.molek.rules import COLLAPSED
from templates.pixels import Pixels

SILENT_TRIES = 3
"""So many that change nothing suggest a card in hand which we did not pick up."""


class MolekMover(Mover[Position, Turn]):
    def __init__(self, edition: Edition[Position]) -> None:
        super().__init__(edition)
        self._mender = Mender(edition)
        self._silent_tries = 0
        self._has_seen_pointer = False
        self._collapse: Sight[Position] | None = None
        """The last sight of the table, while a column may be on its way down."""

    def _try(self, turn: Turn, start: Sight[Position]) -> Script[Try[Position]]:
        if self.measured:
            return (yield from self._check(turn, start, (yield from self._carry(turn))))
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

    def _carry(self, turn: Turn) -> Script[Pixels]:
        """Returns the target column's last card as it looked before anything could touch it."""
        edition, manner = self.edition, self.edition.manner
        away = edition.grip(self._next_stop(turn)) if turn.next_card else edition.park.at
        pick_up = Click(edition.grip(turn.taken))
        put_down = Click(drop_point(edition, turn.home, manner.held))
        untouched = yield Look(
            (pick_up,), only=last_card(self.edition, turn.before, turn.move.target)
        )
        dropped = yield Look((put_down,), only=tip_at(edition, away))
        landed_at = dropped.time + manner.landing
        edition.animation = After.MOVE, landed_at
        if manner.held == Held.STAYS or not turn.next_card:
            due = landed_at if turn.next_card else 0
            yield Look((Hover(away),), at=due, only=edition.gap)
        else:
            # A card still in hand looks like one put down, until the pointer leaves it.
            seconds = STALL_SECONDS if manner.pointer_shows else manner.latency
            yield from hover_until_seen(away, tip_at(edition, away), dropped.image, seconds)
        return untouched.image

    def _next_stop(self, turn: Turn) -> Box:
        """The next card to take, or another column if this move could mislead us there."""
        assert turn.next_card
        held = self.edition.manner.held
        looks_put_down = turn.next_card == turn.home and held != Held.STAYS
        # Picked up, it jumps over the cards above it, and may pass for the pointer's arrival.
        is_passed_over = turn.next_card.left == turn.taken.left and held == Held.CENTRED
        if not (looks_put_down or is_passed_over):
            return turn.next_card
        others = set(range(self.edition.layout.columns)) - collapsed(turn.after)
        return self.edition.layout.card(min(others - {turn.move.source, turn.move.target}), 0)

    def _check(
        self, turn: Turn, start: Sight[Position], untouched: Pixels
    ) -> Script[Try[Position]]:
        edition, won = self.edition, turn.after.is_won
        if turn.collapses and not won and not self._plays_during_collapse():
            return (yield from self._mend(turn, untouched))
        in_collapse = not won and bool(turn.collapses or self._collapse)
        shows = partial(self._shows, turn, start, in_collapse)
        # Reading a column in motion is slow, and the winning move shows in the counter.
        sight = yield Look(only=edition.layout.area if won or in_collapse else None)
        if not (self._others_show(turn, sight) if in_collapse else shows(sight)):
            is_fresh = not won and edition.manner.held != Held.STAYS
            quiet = edition.manner.still if is_fresh else edition.manner.quiet
            shown, sight = yield from until_shown(edition, shows, quiet)
            if not shown:
                return (yield from self._mend(turn, untouched))
        edition.early_presses.note_second_press()
        if in_collapse:
            self._follow_collapse(turn, sight)
        elif won:
            self._collapse = None
        else:
            edition.agrees(sight, turn.after)
        return Try(sight, turn.after)

    def _follow_collapse(self, turn: Turn, now: Sight[Position]) -> None:
        """It is over once its columns read as they should, which is tried when they are still."""
        earlier, layout = self._collapse, self.edition.layout
        slots = [layout.card(column, 0) for column in collapsed(turn.after)]
        is_still = earlier and not any(differ(earlier.crop(s), now.crop(s)) for s in slots)
        if is_still and self.edition.columns(now) == columns_of(turn.after):
            self._collapse = None
        else:
            self._collapse, self.edition.animation = now, (After.COLLAPSE, math.inf)

    def _plays_during_collapse(self) -> bool:
        """Not until the reader has seen how a collapse ends, nor if the game would ignore us."""
        deaf = any(map(self.edition.early_presses.are_ignored, (After.MOVE, After.COLLAPSE)))
        return FACE_DOWN in self.edition.reader.skin.pictures and not deaf

    def _shows(
        self, turn: Turn, start: Sight[Position], in_collapse: bool, now: Sight[Position]
    ) -> bool:
        if now.position == turn.after:
            return True
        if turn.after.is_won:
            return self.edition.counts_a_win(start, now)
        return in_collapse and now.board_in_view and self._others_show(turn, now)

    def _others_show(self, turn: Turn, now: Sight[Position]) -> bool:
        """While a column collapses, the others can be checked and played."""
        seen = self.edition.columns(now, leave_out=collapsed(turn.before))
        piles = zip(seen, columns_of(turn.before), columns_of(turn.after), strict=True)
        return all(pile == new or (new == (COLLAPSED,) and pile != old) for pile, old, new in piles)

    def _mend(self, turn: Turn, untouched: Pixels) -> Script[Try[Position]]:
        self._collapse = None
        hand_shows = self.measured and self.edition.manner.held != Held.STAYS
        return (yield from self._mender.mend(turn, None if hand_shows else untouched))
