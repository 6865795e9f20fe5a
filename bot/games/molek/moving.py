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
from bot.games.solitaire.watching import differ, first_to_change, until_shown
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
            sight = yield from self._await_pointer(turn, tip, before)
        if not (sight := sight or (yield from self._await_result(turn, start))):
            return (yield from self._mend(turn, untouched.image))
        edition.early_presses.note_second_press()
        if self._is_in_collapse(turn):
            self._follow_collapse(turn, sight)
        elif turn.after.is_won:
            self._collapse = None
        else:
            edition.agrees(sight, turn.after)
        return Try(sight, turn.after)

    def _await_pointer(
        self, turn: Turn, tip: Box, before: dict[Box, Pixels]
    ) -> Script[Sight[Position] | None]:
        """A card still in hand looks like one put down, until the pointer is seen to leave it.

        If the card shows at home first, the table is read meanwhile. That sight is returned if it
        shows the move, and the card then stays behind.
        """
        edition, manner = self.edition, self.edition.manner
        seconds = STALL_SECONDS if manner.pointer_shows else manner.latency
        if (yield from first_to_change(before, seconds)) in (tip, None):
            return None
        sight = None if turn.collapses else (yield from self._look_once(turn))
        yield from first_to_change({tip: before[tip]}, seconds)
        if sight is None:
            return None
        card = last_card(edition, turn.after, turn.move.target)
        return None if differ(sight.crop(card), (yield Look(only=card)).image) else sight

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

    def _await_result(self, turn: Turn, start: Sight[Position]) -> Script[Sight[Position] | None]:
        manner, won = self.edition.manner, turn.after.is_won
        if turn.collapses and not won and not self._plays_during_collapse():
            return None
        if not won and (sight := (yield from self._look_once(turn))):
            return sight
        quiet = manner.quiet if won or manner.held == Held.STAYS else manner.still
        shows = partial(self._shows, turn, start)
        shown, sight = yield from until_shown(self.edition, shows, quiet)
        return sight if shown else None

    def _look_once(self, turn: Turn) -> Script[Sight[Position] | None]:
        """A sight that shows the move. Columns in motion are slow to read, so they are not."""
        if self._is_in_collapse(turn):
            sight = yield Look(only=self.edition.layout.area)
            return sight if self._others_show(turn, sight) else None
        sight = yield Look()
        return sight if sight.position == turn.after else None

    def _is_in_collapse(self, turn: Turn) -> bool:
        return bool(turn.collapses or self._collapse) and not turn.after.is_won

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

    def _shows(self, turn: Turn, start: Sight[Position], now: Sight[Position]) -> bool:
        if now.position == turn.after:
            return True
        if turn.after.is_won:
            return self.edition.counts_a_win(start, now)
        return self._is_in_collapse(turn) and now.board_in_view and self._others_show(turn, now)

    def _others_show(self, turn: Turn, now: Sight[Position]) -> bool:
        """While a column collapses, the others can be checked and played."""
        seen = self.edition.columns(now, leave_out=collapsed(turn.before))
        piles = zip(seen, columns_of(turn.before), columns_of(turn.after), strict=True)
        return all(pile == new or (new == (COLLAPSED,) and pile != old) for pile, old, new in piles)

    def _mend(self, turn: Turn, untouched: Pixels) -> Script[Try[Position]]:
        self._collapse, self.presses_are_short = None, False
        hand_shows = self.measured and self.edition.manner.held != Held.STAYS
        return (yield from self._mender.mend(turn, None if hand_shows else untouched))
